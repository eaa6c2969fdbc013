#ifndef _ERR_H
#define _ERR_H 1

#include <features.h>
#include <stdarg.h>

void warn(const char *, ...), warnx(const char *, ...), vwarn(const char *, va_list), vwarnx(const char *, va_list);
__attribute__((__noreturn__)) void err(int, const char *, ...), errx(int, const char *, ...),
    verr(int, const char *, va_list), verrx(int, const char *, va_list);

#endif
