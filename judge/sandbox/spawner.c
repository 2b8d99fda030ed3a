/* The fork server for commands, where there is a C compiler: server.py's duties at a fifth of its
   cost, as it has almost no memory to copy. It holds no secret.

   Usage: spawner CONTROL ROOT GUARDED

   An order is a four-byte length, which carries any descriptors, and then strings that each end
   in NUL. One string alone is a process id to kill. Otherwise they are: the working folder; the
   number of rlimits, and the kind, soft and hard value of each; the number of arguments, and each;
   the number of variables, and each. The seccomp filter is whatever follows. The descriptors, and
   the lines on the status pipe, are those of server.py. */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <linux/capability.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum { STANDARD_DESCRIPTORS = 5, MOST_CHILDREN = 1024, MOST_LIMITS = 16 };
enum { OWN_PID = 0x7EED1D00, LANDLOCK_RESTRICT_SELF = 446 };

struct order {
    int status, standard[STANDARD_DESCRIPTORS], ruleset;
    char *folder, **command, **environment;
    int limit_count, limit_kinds[MOST_LIMITS];
    struct rlimit limits[MOST_LIMITS];
    struct sock_fprog filter;
    /* Set by the child, which shares this memory until it runs the command. */
    const char *failed_step;
    int error;
};

static struct { pid_t pid; int status; } children[MOST_CHILDREN];
static int child_count, guarded;
static pid_t own_pid;

static void kill_group(pid_t pid) {
    kill(pid, SIGKILL);
    kill(-pid, SIGKILL);
}

#define STEP(name, failure) \
    if (failure) return order->error = errno, order->failed_step = name, 1

static int become_child(void *given) {
    struct order *order = given;
    sigset_t none;
    sigemptyset(&none);
    STEP("setpgid", setpgid(0, 0));
    STEP("prctl", prctl(PR_SET_PDEATHSIG, SIGKILL) || getppid() != own_pid);
    STEP("chdir", chdir(order->folder));
    /* Every other descriptor closes on exec. */
    for (int target = 0; target < STANDARD_DESCRIPTORS; target++)
        STEP("dup2", dup2(order->standard[target], target) < 0);
    for (int at = 0; at < order->limit_count; at++)
        STEP("setrlimit", setrlimit(order->limit_kinds[at], &order->limits[at]));
    if (guarded) {
        pid_t pid = syscall(SYS_getpid);
        for (int at = 0; at < order->filter.len; at++)
            if (order->filter.filter[at].k == OWN_PID) order->filter.filter[at].k = pid;
        STEP("landlock", syscall(LANDLOCK_RESTRICT_SELF, order->ruleset, 0));
        STEP("seccomp", prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &order->filter));
    }
    sigprocmask(SIG_SETMASK, &none, NULL);
    STEP("execve", execve(order->command[0], order->command, order->environment));
    return 1;
}

static char *next_string(char **cursor) {
    char *string = *cursor;
    *cursor += strlen(string) + 1;
    return string;
}

static long long next_number(char **cursor) { return atoll(next_string(cursor)); }

static char **next_strings(char **cursor) {
    long long count = next_number(cursor);
    char **strings = calloc(count + 1, sizeof *strings);
    for (int at = 0; at < count; at++) strings[at] = next_string(cursor);
    return strings;
}

static void start(char *cursor, char *end, const int *descriptors) {
    static _Alignas(16) char stack[1 << 16];
    struct order order = {.status = descriptors[0], .ruleset = descriptors[STANDARD_DESCRIPTORS + 1]};
    memcpy(order.standard, descriptors + 1, sizeof order.standard);
    order.folder = next_string(&cursor);
    order.limit_count = next_number(&cursor);
    for (int at = 0; at < order.limit_count; at++) {
        order.limit_kinds[at] = next_number(&cursor);
        order.limits[at].rlim_cur = next_number(&cursor);
        order.limits[at].rlim_max = next_number(&cursor);
    }
    order.command = next_strings(&cursor);
    order.environment = next_strings(&cursor);
    order.filter.len = (end - cursor) / sizeof(struct sock_filter);
    order.filter.filter = memcpy(malloc(end - cursor + 1), cursor, end - cursor);

    pid_t pid = -1;
    errno = EAGAIN;
    if (child_count < MOST_CHILDREN)
        pid = clone(become_child, stack + sizeof stack, CLONE_VM | CLONE_VFORK | SIGCHLD, &order);
    if (pid < 0) order.error = errno, order.failed_step = "fork";
    if (order.failed_step) {
        dprintf(order.status, "failed %s: %s\n", order.failed_step, strerror(order.error));
        close(order.status);
        if (pid > 0) waitpid(pid, NULL, 0);
    } else {
        children[child_count].pid = pid;
        children[child_count++].status = order.status;
        dprintf(order.status, "started %d\n", pid);
    }
    free(order.command);
    free(order.environment);
    free(order.filter.filter);
}

/* False once the judge has gone. */
static int obey(int control) {
    uint32_t length;
    int descriptors[STANDARD_DESCRIPTORS + 2] = {-1, -1, -1, -1, -1, -1, -1};
    _Alignas(struct cmsghdr) char extras[CMSG_SPACE(sizeof descriptors)];
    struct iovec header = {&length, sizeof length};
    struct msghdr message = {
        .msg_iov = &header, .msg_iovlen = 1, .msg_control = extras, .msg_controllen = sizeof extras};
    if (recvmsg(control, &message, MSG_WAITALL | MSG_CMSG_CLOEXEC) != sizeof length) return 0;
    length = ntohl(length);
    char *body = malloc(length);
    if (!body || recv(control, body, length, MSG_WAITALL) != (ssize_t)length) return 0;
    if (message.msg_flags & MSG_CTRUNC) return 0;

    struct cmsghdr *extra = CMSG_FIRSTHDR(&message);
    if (extra) {
        size_t size = extra->cmsg_len - CMSG_LEN(0);
        memcpy(descriptors, CMSG_DATA(extra), size < sizeof descriptors ? size : sizeof descriptors);
        start(body, body + length, descriptors);
        for (size_t at = 1; at < sizeof descriptors / sizeof(int); at++)
            if (descriptors[at] >= 0) close(descriptors[at]);
    } else {
        for (int at = 0; at < child_count; at++)
            if (children[at].pid == atoi(body)) kill_group(children[at].pid);
    }
    free(body);
    return 1;
}

static void reap(int options) {
    struct rusage usage;
    int status;
    for (pid_t pid; child_count && (pid = wait4(-1, &status, options, &usage)) > 0;) {
        int at = 0;
        while (at < child_count && children[at].pid != pid) at++;
        if (at == child_count) continue;
        kill(-pid, SIGKILL);
        int code = WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
        double cpu = usage.ru_utime.tv_sec + usage.ru_stime.tv_sec +
                     (usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
        dprintf(children[at].status, "ended %d %f %ld\n", code, cpu, usage.ru_maxrss * 1024);
        close(children[at].status);
        children[at] = children[--child_count];
    }
}

/* As removal.py does it: each folder is lifted to the top, so no depth or mode is in the way. */
static int empty_one_level(int top, const char *name) {
    static unsigned long lifted;
    int descriptor = openat(top, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW), progress = 0;
    DIR *listing = descriptor < 0 ? NULL : fdopendir(descriptor);
    for (struct dirent *entry; listing && (entry = readdir(listing));) {
        char *child = entry->d_name, new_name[32];
        if (!strcmp(child, ".") || !strcmp(child, "..")) continue;
        if (!unlinkat(descriptor, child, 0) || !unlinkat(descriptor, child, AT_REMOVEDIR)) {
            progress = 1;
        } else if (errno == ENOTEMPTY || errno == EEXIST) {
            fchmodat(descriptor, child, 0700, 0);
            snprintf(new_name, sizeof new_name, "lifted-%lu", lifted++);
            progress |= strcmp(name, ".") ? !renameat(descriptor, child, top, new_name)
                                          : empty_one_level(top, child);
        }
    }
    if (listing) closedir(listing);
    return progress;
}

static void remove_tree(const char *root) {
    int top = open(root, O_RDONLY | O_DIRECTORY);
    while (empty_one_level(top, ".")) continue;
    rmdir(root);
}

static int drop_privileges(void) {
    struct __user_cap_header_struct header = {_LINUX_CAPABILITY_VERSION_3, 0};
    struct __user_cap_data_struct none[2] = {{0}};
    return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) || syscall(SYS_capset, &header, none);
}

static void serve(int control) {
    sigset_t awaited;
    sigemptyset(&awaited);
    sigaddset(&awaited, SIGCHLD);
    sigaddset(&awaited, SIGTERM);
    sigaddset(&awaited, SIGPIPE);
    /* Whatever the judge ignores, a program must not inherit that. */
    for (int number = 1; number < NSIG; number++) signal(number, SIG_DFL);
    sigprocmask(SIG_BLOCK, &awaited, NULL);
    struct pollfd events[] = {{control, POLLIN, 0}, {signalfd(-1, &awaited, SFD_CLOEXEC), POLLIN, 0}};
    while (events[1].fd >= 0 && (poll(events, 2, -1) >= 0 || errno == EINTR)) {
        struct signalfd_siginfo received;
        if (events[1].revents) {
            if (read(events[1].fd, &received, sizeof received) < 0) return;
            if (received.ssi_signo == SIGTERM) return;
            reap(WNOHANG);
        }
        if (events[0].revents && !obey(control)) return;
    }
}

int main(int count, char **arguments) {
    if (count != 4) return 2;
    own_pid = getpid();
    guarded = arguments[3][0] != 0;
    /* Keep the low numbers taken, so that no received descriptor sits where another must go. */
    int control = fcntl(atoi(arguments[1]), F_DUPFD_CLOEXEC, STANDARD_DESCRIPTORS);
    close(atoi(arguments[1]));
    for (int number = 3; number < STANDARD_DESCRIPTORS; number++) dup2(0, number);
    if (guarded && drop_privileges()) perror("cannot drop privileges");
    else serve(control);
    for (int at = 0; at < child_count; at++) kill_group(children[at].pid);
    reap(0);
    remove_tree(arguments[2]);
    return 0;
}
