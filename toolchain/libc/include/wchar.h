#ifndef _WCHAR_H
#define _WCHAR_H 1

#include <features.h>
#include <oclkit/types.h>

typedef unsigned wint_t;
typedef __mbstate_t mbstate_t;
typedef __FILE FILE;

#define WCHAR_MIN (-__WCHAR_MAX__ - 1) /* 0 if it is unsigned */
#define WCHAR_MAX __WCHAR_MAX__
#define WEOF 0xffffffffU

size_t wcslen(const wchar_t *), wcsspn(const wchar_t *, const wchar_t *), wcscspn(const wchar_t *, const wchar_t *);
int wcscmp(const wchar_t *, const wchar_t *), wcsncmp(const wchar_t *, const wchar_t *, size_t);
int wmemcmp(const wchar_t *, const wchar_t *, size_t), wctob(wint_t), mbsinit(const mbstate_t *), wcwidth(wchar_t);
wchar_t *wcscpy(wchar_t *, const wchar_t *), *wcsncpy(wchar_t *, const wchar_t *, size_t);
wchar_t *wcscat(wchar_t *, const wchar_t *), *wcsncat(wchar_t *, const wchar_t *, size_t);
wchar_t *wcschr(const wchar_t *, wchar_t), *wcsrchr(const wchar_t *, wchar_t),
    *wcsstr(const wchar_t *, const wchar_t *);
wchar_t *wmemcpy(wchar_t *, const wchar_t *, size_t), *wmemmove(wchar_t *, const wchar_t *, size_t);
wchar_t *wmemset(wchar_t *, wchar_t, size_t), *wmemchr(const wchar_t *, wchar_t, size_t);
long wcstol(const wchar_t *, wchar_t **, int);
unsigned long wcstoul(const wchar_t *, wchar_t **, int);
double wcstod(const wchar_t *, wchar_t **);
wint_t btowc(int), fgetwc(FILE *), fputwc(wchar_t, FILE *), putwchar(wchar_t);
size_t mbrlen(const char *, size_t, mbstate_t *), mbrtowc(wchar_t *, const char *, size_t, mbstate_t *);
size_t wcrtomb(char *, wchar_t, mbstate_t *), mbsrtowcs(wchar_t *, const char **, size_t, mbstate_t *);
size_t wcsrtombs(char *, const wchar_t **, size_t, mbstate_t *);
int wprintf(const wchar_t *, ...), fwprintf(FILE *, const wchar_t *, ...),
    swprintf(wchar_t *, size_t, const wchar_t *, ...);
int vswprintf(wchar_t *, size_t, const wchar_t *, __builtin_va_list);

#endif
