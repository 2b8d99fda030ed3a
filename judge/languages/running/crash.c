/* Linked into C and C++ programs. At a fatal signal it tells the judge where the program was,
   as a line `crash CAUSE ADDRESS…`, innermost first, and then dies of that signal.

   The judge reads the verdict from how the process ended, so all this is only a courtesy. */
#ifdef __linux__
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <errno.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>
#include <unwind.h>

enum { REPLIES = 4, MOST_FRAMES = 64, STACK_SLACK = 1 << 20 };

static char line[32 + 17 * MOST_FRAMES], spare_stack[1 << 16];
static int length, frames, fatal_signal;
static uintptr_t stack_top;

static void put(const char *text) {
    while (*text) line[length++] = *text++;
}

static _Unwind_Reason_Code note_frame(struct _Unwind_Context *context, void *unused) {
    int exact = 0;
    uintptr_t address = _Unwind_GetIPInfo(context, &exact);
    (void)unused;
    /* A return address is that of the instruction after the call. */
    if (!exact) address--;
    put(" ");
    for (int shift = 60; shift >= 0; shift -= 4)
        line[length++] = "0123456789abcdef"[address >> shift & 15];
    return ++frames < MOST_FRAMES ? _URC_NO_REASON : _URC_END_OF_STACK;
}

static void tell_and_die(int unused) {
    (void)unused;
    put("\n");
    if (write(REPLIES, line, length) < 0) length = 0;
    signal(fatal_signal, SIG_DFL);
    raise(fatal_signal);
    _exit(1);
}

static int is_stack_overflow(uintptr_t address) {
    struct rlimit stack;
    if (getrlimit(RLIMIT_STACK, &stack) || address > stack_top) return 0;
    uintptr_t depth = stack_top - address;
    return depth + STACK_SLACK > stack.rlim_cur && depth < stack.rlim_cur + STACK_SLACK;
}

static void on_signal(int number, siginfo_t *details, void *unused) {
    uintptr_t address = (uintptr_t)details->si_addr;
    struct itimerval patience = {{0, 0}, {0, 300000}};
    (void)unused;
    /* Walking a damaged stack may crash or hang in its turn. */
    if (fatal_signal) tell_and_die(0);
    fatal_signal = number;
    if (number == SIGSEGV && errno == ENOMEM) put("crash allocation");
    else if (number == SIGSEGV && is_stack_overflow(address)) put("crash stack");
    else put("crash signal");
    signal(SIGALRM, tell_and_die);
    setitimer(ITIMER_REAL, &patience, 0);
    _Unwind_Backtrace(note_frame, 0);
    tell_and_die(0);
}

__attribute__((constructor(101))) static void watch_for_crashes(void) {
    static const int numbers[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT, SIGUSR1};
    static struct sigaction action;
    static stack_t stack;
    stack_top = (uintptr_t)__builtin_frame_address(0);
    stack.ss_sp = spare_stack;
    stack.ss_size = sizeof spare_stack;
    sigaltstack(&stack, 0);
    action.sa_sigaction = on_signal;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER;
    for (unsigned i = 0; i < sizeof numbers / sizeof *numbers; i++)
        sigaction(numbers[i], &action, 0);
}

/* The C library's insists on /tmp, where the sandbox lets nothing be written. */
__attribute__((weak)) FILE *tmpfile(void) {
    char name[] = "tmpfileXXXXXX";
    int descriptor = mkstemp(name);
    return descriptor < 0 || unlink(name) ? NULL : fdopen(descriptor, "w+b");
}
#endif
