#ifndef _STRING_H
#define _STRING_H 1

#include <features.h>
#include <oclkit/types.h>

void *memcpy(void *, const void *, size_t), *memmove(void *, const void *, size_t), *memset(void *, int, size_t);
void *memchr(const void *, int, size_t);
int memcmp(const void *, const void *, size_t);
char *strcpy(char *, const char *), *strncpy(char *, const char *, size_t);
char *strcat(char *, const char *), *strncat(char *, const char *, size_t);
int strcmp(const char *, const char *), strncmp(const char *, const char *, size_t),
    strcoll(const char *, const char *);
char *strchr(const char *, int), *strrchr(const char *, int), *strpbrk(const char *, const char *);
char *strstr(const char *, const char *), *strtok(char *, const char *), *strerror(int);
size_t strlen(const char *), strspn(const char *, const char *), strcspn(const char *, const char *);
size_t strxfrm(char *, const char *, size_t);

#if defined __USE_POSIX || __STDC_VERSION__ > 201710L
char *strdup(const char *), *strndup(const char *, size_t);
void *memccpy(void *, const void *, int, size_t);
#endif
#ifdef __USE_POSIX
char *stpcpy(char *, const char *), *stpncpy(char *, const char *, size_t);
char *strtok_r(char *, const char *, char **), *strsignal(int);
size_t strnlen(const char *, size_t);
#ifdef __USE_GNU
char *strerror_r(int, char *, size_t);
#else
int strerror_r(int, char *, size_t);
#endif
#endif
#ifdef __USE_MISC
#include <strings.h>
char *strsep(char **, const char *);
void explicit_bzero(void *, size_t);
#endif
#ifdef __USE_GNU
void *mempcpy(void *, const void *, size_t), *memrchr(const void *, int, size_t), *rawmemchr(const void *, int);
void *memmem(const void *, size_t, const void *, size_t);
char *strchrnul(const char *, int), *strcasestr(const char *, const char *);
#endif

#endif
