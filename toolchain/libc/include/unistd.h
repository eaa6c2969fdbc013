#ifndef _UNISTD_H
#define _UNISTD_H 1

#include <features.h>
#include <oclkit/types.h>

typedef int pid_t;
typedef long ssize_t, off_t, intptr_t;
typedef unsigned uid_t, gid_t, useconds_t, socklen_t;

#define _POSIX_VERSION 200809L
#define _POSIX_TIMERS 200809L
#define _POSIX_THREADS 200809L
#define _POSIX_MAPPED_FILES 200809L
#define _POSIX_MONOTONIC_CLOCK 0
#define STDIN_FILENO 0
#define STDOUT_FILENO 1
#define STDERR_FILENO 2
#define R_OK 4
#define W_OK 2
#define X_OK 1
#define F_OK 0
#define SEEK_SET 0
#define SEEK_CUR 1
#define SEEK_END 2
#define _SC_CLK_TCK 2
#define _SC_OPEN_MAX 4
#define _SC_PAGESIZE 30
#define _SC_PAGE_SIZE 30
#define _SC_NPROCESSORS_CONF 83
#define _SC_NPROCESSORS_ONLN 84
#define _SC_PHYS_PAGES 85
#define _SC_AVPHYS_PAGES 86
#define _SC_LEVEL1_DCACHE_SIZE 188
#define _SC_LEVEL1_DCACHE_LINESIZE 190
#define _SC_LEVEL2_CACHE_SIZE 191
#define _SC_LEVEL3_CACHE_SIZE 194

extern char *optarg;
extern int optind, opterr, optopt;

__attribute__((__noreturn__)) void _exit(int);
ssize_t read(int, void *, size_t), write(int, const void *, size_t), readlink(const char *, char *, size_t);
ssize_t pread(int, void *, size_t, off_t), pwrite(int, const void *, size_t, off_t);
off_t lseek(int, off_t, int);
int close(int), dup(int), dup2(int, int), pipe(int[2]), isatty(int), fsync(int), fdatasync(int), ftruncate(int, off_t);
int access(const char *, int), unlink(const char *), rmdir(const char *), chdir(const char *),
    truncate(const char *, off_t);
int link(const char *, const char *), symlink(const char *, const char *), chown(const char *, uid_t, gid_t),
    fchown(int, uid_t, gid_t);
int execv(const char *, char *const[]), execvp(const char *, char *const[]),
    execve(const char *, char *const[], char *const[]);
int execl(const char *, const char *, ...), execlp(const char *, const char *, ...);
int getopt(int, char *const[], const char *), gethostname(char *, size_t), getpagesize(void), usleep(useconds_t),
    pause(void);
char *getcwd(char *, size_t), *getlogin(void);
pid_t fork(void), getpid(void), getppid(void);
uid_t getuid(void), geteuid(void);
gid_t getgid(void), getegid(void);
unsigned sleep(unsigned), alarm(unsigned);
long sysconf(int);
#ifdef __USE_MISC
long syscall(long, ...);
void *sbrk(intptr_t);
int getentropy(void *, size_t);
#endif

#endif
