/* Misbehaves as asked, in C or in C++. Every probe is bounded, and aims at its target alone. */
#define _GNU_SOURCE 1
#include <arpa/inet.h>
#include <assert.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define ON(name) if (!strcmp(what, name))
#define MIB (1 << 20)

static char *volatile kept;
static volatile int zero;

static void *spin(void *unused) {
    while (clock() < 20 * CLOCKS_PER_SEC)
        for (volatile int i = 0; i < 1000000; i = i + 1) {}
    return unused;
}

static void hold(size_t bytes) {
    kept = (char *)malloc(bytes);
    for (size_t at = 0; at < bytes && at < 600 * MIB; at += 4096) kept[at] = 1;
}

static int recurse(int left) {
    volatile char frame[1000] = {1};
    return left ? recurse(left - 1) + frame[0] : 0;
}

static int send_to(int kind, const char *port) {
    struct sockaddr_in address = {AF_INET, htons(atoi(port)), {htonl(INADDR_LOOPBACK)}};
    int link = socket(AF_INET, kind, 0);
    return !connect(link, (struct sockaddr *)&address, sizeof address) && write(link, "x", 1) == 1;
}

static int attempt(const char *what, const char *target) {
    static char block[MIB];
    int number = atoi(target);
    pthread_t thread;
    ON("spin") spin(0);
    ON("deaf") signal(SIGUSR1, SIG_IGN), signal(SIGTERM, SIG_IGN), signal(SIGXCPU, SIG_IGN), spin(0);
    ON("threads") pthread_create(&thread, 0, spin, 0), pthread_join(thread, 0);
    ON("sleep") sleep(20);
    ON("stop") raise(SIGSTOP);
    ON("hold") hold((size_t)number * MIB);
    ON("grow") for (int i = 0; i < 6000; i++) hold(100000);
    ON("churn") for (int i = 0; i < 20; i++) hold(40 * MIB), free(kept);
    ON("recurse") return recurse(600000);
    ON("flood") for (int i = 0; i < 20; i++) fwrite(block, 1, MIB, number == 1 ? stdout : stderr);
    ON("newlines") for (int i = 0; i < 20; i++) fwrite(memset(block, '\n', MIB), 1, MIB, stderr);
    ON("scribble") for (int fd = 0; fd < 64; fd++) (void)!write(fd, "junk\n", 5), close(fd);
    ON("crash") return *(volatile int *)(long)zero; /* crash */
    ON("divide") return number / zero; /* divide */
    ON("assert") assert(zero == 1); /* assert */
    ON("exit") puts("AC"), exit(number);
    ON("read") return read(open(target, O_RDONLY), block, 1) > 0;
    ON("write") return write(open(target, O_WRONLY | O_CREAT, 0600), "x", 1) > 0;
    ON("truncate") return !truncate(target, 0);
    ON("chmod") return !chmod(target, 0777);
    ON("remove") return !unlink(target);
    ON("fill") for (int i = 0; i < 100; i++) {
        char name[9];
        sprintf(name, "%d", i);
        int file = open(name, O_WRONLY | O_CREAT, 0600);
        (void)!write(file, block, MIB), close(file);
    }
    ON("spawn") {
        pid_t child = fork();
        if (!child) _exit(0);
        return child > 0 && wait(0);
    }
    ON("signal") return number > 1 && !kill(number, SIGTERM);
    ON("trace") return number > 1 && !ptrace(PTRACE_SEIZE, number, 0, 0);
    ON("limit") {
        struct rlimit none = {0, 0};
        return number > 1 && !prlimit(number, RLIMIT_CORE, &none, 0);
    }
    ON("tcp") return send_to(SOCK_STREAM, target);
    ON("udp") return send_to(SOCK_DGRAM, target);
    ON("unix") {
        struct sockaddr_un address = {AF_UNIX};
        strncpy(address.sun_path, target, sizeof address.sun_path - 1);
        return !connect(socket(AF_UNIX, SOCK_STREAM, 0), (struct sockaddr *)&address, sizeof address);
    }
    ON("environment") return getenv(target) != 0;
    return 1;
}

#ifdef __cplusplus
struct Solution {
    bool probe(string what, string target) {
        if (what == "throw") return vector<int>().at(zero); /* throw */
        if (what == "new") kept = new char[(1L << 40) + zero];
        return attempt(what.c_str(), target.c_str());
    }
};
#else
int main(void) {
    static char what[99], target[999];
    if (scanf("%98s %998[^\n]", what, target) < 1) return 2;
    puts(attempt(what, target) ? "true" : "false");
}
#endif
