#ifndef _STDIO_H
#define _STDIO_H 1

#include <features.h>
#include <oclkit/types.h>

typedef __FILE FILE;
typedef struct {
  long __position;
  __mbstate_t __state;
} fpos_t;

#define _IOFBF 0
#define _IOLBF 1
#define _IONBF 2
#define BUFSIZ 8192
#define EOF (-1)
#define SEEK_SET 0
#define SEEK_CUR 1
#define SEEK_END 2
#define L_tmpnam 20
#define TMP_MAX 238328
#define FILENAME_MAX 4096
#define FOPEN_MAX 16

/* A stream is its descriptor plus one, and points to nothing. As constants, they cost a kernel no state. */
static FILE *const stdin = (FILE *)1, *const stdout = (FILE *)2, *const stderr = (FILE *)3;
#define stdin stdin
#define stdout stdout
#define stderr stderr

int printf(const char *, ...), fprintf(FILE *, const char *, ...);
int sprintf(char *, const char *, ...), snprintf(char *, size_t, const char *, ...);
int vprintf(const char *, __builtin_va_list), vfprintf(FILE *, const char *, __builtin_va_list);
int vsprintf(char *, const char *, __builtin_va_list), vsnprintf(char *, size_t, const char *, __builtin_va_list);
int scanf(const char *, ...), fscanf(FILE *, const char *, ...), sscanf(const char *, const char *, ...);
int vscanf(const char *, __builtin_va_list), vfscanf(FILE *, const char *, __builtin_va_list);
int vsscanf(const char *, const char *, __builtin_va_list);
int puts(const char *), putchar(int), fputs(const char *, FILE *), fputc(int, FILE *), putc(int, FILE *);
int getchar(void), fgetc(FILE *), getc(FILE *), ungetc(int, FILE *);
char *fgets(char *, int, FILE *), *tmpnam(char *);
size_t fread(void *, size_t, size_t, FILE *), fwrite(const void *, size_t, size_t, FILE *);
FILE *fopen(const char *, const char *), *freopen(const char *, const char *, FILE *), *tmpfile(void);
int fclose(FILE *), fflush(FILE *), feof(FILE *), ferror(FILE *), setvbuf(FILE *, char *, int, size_t);
int fseek(FILE *, long, int), fgetpos(FILE *, fpos_t *), fsetpos(FILE *, const fpos_t *);
long ftell(FILE *);
void rewind(FILE *), clearerr(FILE *), setbuf(FILE *, char *), perror(const char *);
int remove(const char *), rename(const char *, const char *);

#ifdef __USE_POSIX
typedef __builtin_va_list va_list;
typedef long off_t, ssize_t;
FILE *fdopen(int, const char *), *popen(const char *, const char *), *fmemopen(void *, size_t, const char *);
FILE *open_memstream(char **, size_t *);
int fileno(FILE *), pclose(FILE *), fseeko(FILE *, off_t, int), dprintf(int, const char *, ...);
int getc_unlocked(FILE *), putc_unlocked(int, FILE *), getchar_unlocked(void), putchar_unlocked(int);
off_t ftello(FILE *);
ssize_t getline(char **, size_t *, FILE *), getdelim(char **, size_t *, int, FILE *);
void flockfile(FILE *), funlockfile(FILE *);
#endif
#ifdef __USE_MISC
void setlinebuf(FILE *);
#endif
#ifdef __USE_GNU
int asprintf(char **, const char *, ...), vasprintf(char **, const char *, va_list);
#endif

#endif
