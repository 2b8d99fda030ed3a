/* Linked into programs that are built with the sanitizers. It sends the judge their first finding,
   and aborts. crash.c then says where the program was, and sanitizers.py words it. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <dlfcn.h>
#include <fcntl.h>
#include <pthread.h>
#include <sanitizer/asan_interface.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { FINDINGS = 4, PAGE = 1 << 12 };

/* Looking for leaks needs ptrace. Signals are crash.c's to handle. */
const char *__asan_default_options(void) {
    return "detect_leaks=0:symbolize=0:abort_on_error=1:handle_segv=0:handle_sigbus=0:"
           "handle_sigfpe=0:use_sigaltstack=0:allocator_may_return_null=1:malloc_context_size=0:"
           "quarantine_size_mb=16:detect_odr_violation=0:detect_stack_use_after_return=0:"
           "max_allocation_size_mb=8192:verify_asan_link_order=0";
}

const char *__ubsan_default_options(void) { return "symbolize=0"; }

static void tell_and_abort(const char *line, int length) {
    if (write(FINDINGS, line, length) < 0) _exit(1);
    abort();
}

/* Its own report is for experts. */
void __asan_on_error(void) { dup2(open("/dev/null", O_WRONLY), 2); }

/* Any sooner, asking about an address on the stack would wait for a lock that the report holds. */
static void after_report(const char *unused) {
    static char line[400], name[80];
    char *address = (char *)__asan_get_report_address();
    void *start = 0;
    size_t size = 0;
    (void)unused;
    if (address) __asan_locate_address(address, name, sizeof name, &start, &size);
    tell_and_abort(line, snprintf(line, sizeof line, "address %.60s %d %zu %td %zu %s\n",
                                  __asan_get_report_description(), __asan_get_report_access_type(),
                                  __asan_get_report_access_size(),
                                  start ? address - (char *)start : 0, size, name));
}

void __ubsan_get_current_report_data(const char **kind, const char **message, const char **file,
                                     unsigned *line, unsigned *column, char **address);

void __ubsan_on_report(void) {
    static char line[400];
    const char *kind, *message, *file;
    unsigned number, column;
    char *address;
    __ubsan_get_current_report_data(&kind, &message, &file, &number, &column, &address);
    tell_and_abort(line, snprintf(line, sizeof line, "undefined %.60s %.300s\n", kind, message));
}

/* The sanitizers look for the main stack in /proc, which is hidden. Not knowing where it is, they
   could neither report a fault, nor tidy up after an exception or a longjmp. */
extern void *__libc_stack_end;

static void *main_stack(size_t *size) {
    struct rlimit stack;
    getrlimit(RLIMIT_STACK, &stack);
    *size = stack.rlim_cur < (1L << 32) ? stack.rlim_cur : 1L << 32;
    return (void *)(((uintptr_t)__libc_stack_end | (PAGE - 1)) + 1 - *size);
}

__attribute__((constructor(101))) static void set_up(void) {
    size_t size;
    void *fake_stack, *bottom = main_stack(&size);
    __asan_set_error_report_callback(after_report);
    __sanitizer_start_switch_fiber(&fake_stack, bottom, size);
    __sanitizer_finish_switch_fiber(fake_stack, 0, 0);
}

/* A new thread calls this before it can be checked. */
__attribute__((no_sanitize_address)) int pthread_getattr_np(pthread_t thread, pthread_attr_t *out) {
    typedef int Usual(pthread_t, pthread_attr_t *);
    if (syscall(SYS_gettid) != getpid() || !pthread_equal(thread, pthread_self()))
        return ((Usual *)dlsym(RTLD_NEXT, "pthread_getattr_np"))(thread, out);
    size_t size;
    void *bottom = main_stack(&size);
    pthread_attr_init(out);
    return pthread_attr_setstack(out, bottom, size);
}

#ifdef __cplusplus
}
#endif
