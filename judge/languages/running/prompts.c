/* Linked into C, C++ and Rust programs whose prompts are to be marked. See prompts.py. */
#ifdef __linux__
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <stdio.h>
#include <stdio_ext.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

/* A program that brings a larger buffer than a library's may count on having it filled. */
enum { LARGEST_BUFFER = 8192 };

static ssize_t next_line(void *unused, char *buffer, size_t size) {
    (void)unused;
    fflush(stdout);
    syscall(SYS_write, 1, "\0\5", 2);
    ssize_t count = syscall(SYS_read, 0, buffer, size);
    char *end = count > 0 && size <= LARGEST_BUFFER ? (char *)memchr(buffer, '\n', count) : 0;
    if (!end || lseek(0, end + 1 - buffer - count, SEEK_CUR) < 0) return count;
    return end + 1 - buffer;
}

/* For libraries that read the descriptor itself. A program's own `read` takes its place. */
__attribute__((weak)) ssize_t read(int descriptor, void *buffer, size_t size) {
    if (descriptor == 0) return next_line(0, (char *)buffer, size);
    return syscall(SYS_read, descriptor, buffer, size);
}

#ifdef __GLIBC__
static int seek(void *unused, off64_t *offset, int whence) {
    (void)unused;
    return (*offset = lseek(0, *offset, whence)) < 0 ? -1 : 0;
}

static FILE *usual, *lines;

/* The C library does not call `read` by that name, so its stream is replaced. */
static void replace_stdin(void) {
    cookie_io_functions_t functions = {next_line, 0, seek, 0};
    lines = fopencookie(0, "r", functions);
    if (!lines) return;
    lines->_fileno = 0;
    usual = stdin;
    stdin = lines;
}

/* Such a stream cannot be reopened, but the descriptor below it can. */
__attribute__((weak)) FILE *freopen(const char *path, const char *mode, FILE *stream) {
    if (stream != lines) return freopen64(path, mode, stream);
    __fpurge(lines);
    clearerr(lines);
    return freopen64(path, mode, usual) ? lines : 0;
}

/* Before any constructor, since C++'s `cin` takes `stdin` in one. */
__attribute__((used, section(".preinit_array"))) static void (*first)(void) = replace_stdin;
#endif
#endif
