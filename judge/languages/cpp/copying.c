/* Linked into C++ programs that use <filesystem>. Its copy_file makes a file that cannot be read,
   and then sets the mode, which the sandbox leaves as it is. */
#ifdef __linux__
#include <linux/fcntl.h>
#include <stdarg.h>
#include <sys/syscall.h>
#include <unistd.h>

#ifdef __cplusplus
extern "C"
#endif
__attribute__((weak)) int open(const char *path, int flags, ...) {
    va_list rest;
    va_start(rest, flags);
    int mode = flags & O_CREAT ? va_arg(rest, int) | 0600 : 0;
    va_end(rest);
    return syscall(SYS_openat, AT_FDCWD, path, flags, mode);
}
#endif
