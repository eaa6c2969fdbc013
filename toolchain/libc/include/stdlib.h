#ifndef _STDLIB_H
#define _STDLIB_H 1

#include <features.h>
#include <oclkit/types.h>

#define EXIT_SUCCESS 0
#define EXIT_FAILURE 1
#define RAND_MAX 2147483647
#define MB_CUR_MAX ((size_t)1)

typedef struct {
  int quot, rem;
} div_t;
typedef struct {
  long quot, rem;
} ldiv_t;
typedef struct {
  long long quot, rem;
} lldiv_t;
typedef int (*__compar_fn_t)(const void *, const void *);

void *malloc(size_t), *calloc(size_t, size_t), *realloc(void *, size_t), free(void *);
#if defined __USE_MISC || __STDC_VERSION__ >= 201112L
void *aligned_alloc(size_t, size_t);
#endif
__attribute__((__noreturn__)) void abort(void), exit(int), _Exit(int), quick_exit(int);
int atexit(void (*)(void)), at_quick_exit(void (*)(void)), system(const char *);
char *getenv(const char *);
int atoi(const char *), abs(int), rand(void);
long atol(const char *), strtol(const char *, char **, int), labs(long);
long long atoll(const char *), strtoll(const char *, char **, int), llabs(long long);
unsigned long strtoul(const char *, char **, int);
unsigned long long strtoull(const char *, char **, int);
float strtof(const char *, char **);
double atof(const char *), strtod(const char *, char **);
long double strtold(const char *, char **);
div_t div(int, int);
ldiv_t ldiv(long, long);
lldiv_t lldiv(long long, long long);
void srand(unsigned), qsort(void *, size_t, size_t, __compar_fn_t);
void *bsearch(const void *, const void *, size_t, size_t, __compar_fn_t);
int mblen(const char *, size_t), mbtowc(wchar_t *, const char *, size_t), wctomb(char *, wchar_t);
size_t mbstowcs(wchar_t *, const char *, size_t), wcstombs(char *, const wchar_t *, size_t);

#ifdef __USE_POSIX
int posix_memalign(void **, size_t, size_t), rand_r(unsigned *);
int setenv(const char *, const char *, int), unsetenv(const char *), mkstemp(char *);
char *mkdtemp(char *);
#endif
#if defined __USE_MISC || defined __USE_XOPEN
#include <sys/types.h>
long random(void), lrand48(void), mrand48(void), nrand48(unsigned short[3]), jrand48(unsigned short[3]);
double drand48(void), erand48(unsigned short[3]);
void srandom(unsigned), srand48(long), lcong48(unsigned short[7]);
unsigned short *seed48(unsigned short[3]);
char *realpath(const char *, char *), *initstate(unsigned, char *, size_t), *setstate(char *);
int putenv(char *);
#endif
#ifdef __USE_MISC
#include <alloca.h>
void *reallocarray(void *, size_t, size_t), *valloc(size_t);
char *mktemp(char *);
#endif
#ifdef __USE_GNU
void qsort_r(void *, size_t, size_t, int (*)(const void *, const void *, void *), void *);
char *secure_getenv(const char *);
#endif

#endif
