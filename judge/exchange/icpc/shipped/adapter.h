/* Lets a program for testlib or CMS serve in an ICPC package. It rearranges the arguments before
 * main, and turns the verdict into 42 or 43 after it. Both hooks are glibc's. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#ifdef __cplusplus
#include <iostream>
#endif

static const char *judge_feedback;

static char *judge_path(const char *name) {
    size_t size = strlen(judge_feedback) + strlen(name) + 2;
    char *path = (char *)malloc(size);
    snprintf(path, size, "%s/%s", judge_feedback, name);
    return path;
}

static void judge_leave(const char *name, double value) {
    FILE *file = fopen(judge_path(name), "w");
    _exit(file && fprintf(file, "%.10f\n", value) > 0 && !fclose(file) ? 42 : 1);
}

static void judge_credit(double share) {
    if (!(share >= 0 && share <= 1.0001)) _exit(1);
    if (share >= 0.9999) _exit(42);
    if (share == 0 || !JUDGE_KEEPS_CREDIT) _exit(43);
    judge_leave("score_multiplier.txt", share);
}

static void judge_finish(int status, void *unused) {
    char line[4096];
    double number;
    FILE *said;
    (void)unused;
#ifdef __cplusplus
    std::cout.flush();
#endif
    fflush(NULL);
    if (JUDGE_IS_VALIDATOR) _exit(status ? 43 : 42);
    if (!(said = fopen(judge_path(JUDGE_IS_CMS ? "outcome.txt" : "judgemessage.txt"), "r"))) _exit(1);
    if (JUDGE_IS_CMS) {
        if (status || fscanf(said, "%lf", &number) != 1) _exit(1);
        judge_credit(number);
    }
    while (fgets(line, sizeof line, said)) {
        if (!strncmp(line, "partially correct", 17)) _exit(1);
        if (status == 7 && sscanf(line, "points %lf", &number) == 1) {
            const double most = JUDGE_OUT_OF;
            if (most > 0) judge_credit(number / most);
            if (number == 0) _exit(43);
            judge_leave("score.txt", number);
        }
    }
    _exit(status == 0 ? 42 : status == 1 || status == 2 || status == 4 || status == 8 ? 43 : 1);
}

__attribute__((constructor)) static void judge_start(int count, char **arguments) {
    on_exit(judge_finish, NULL);
    if (JUDGE_IS_VALIDATOR) return;
    if (count < 4) _exit(1);
    judge_feedback = arguments[3];
    arguments[3] = judge_path("output.txt");
    if (!JUDGE_IS_INTERACTOR) {
        char piece[1 << 16];
        size_t size;
        FILE *copy = fopen(arguments[3], "wb");
        while (copy && (size = fread(piece, 1, sizeof piece, stdin)) > 0) fwrite(piece, 1, size, copy);
        if (!copy || ferror(copy) || fclose(copy)) _exit(1);
    }
    if (!JUDGE_IS_CMS) {
        char *answer = arguments[2];
        arguments[2] = arguments[3];
        arguments[3] = answer;
    }
    if (!freopen(judge_path("judgemessage.txt"), "w", stderr)) _exit(1);
    if (JUDGE_IS_CMS && !freopen(judge_path("outcome.txt"), "w", stdout)) _exit(1);
}
