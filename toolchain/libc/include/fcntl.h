#ifndef _FCNTL_H
#define _FCNTL_H 1

#include <features.h>
#include <sys/stat.h>

struct flock {
  short l_type, l_whence;
  off_t l_start, l_len;
  pid_t l_pid;
};

#define O_ACCMODE 03
#define O_RDONLY 0
#define O_WRONLY 01
#define O_RDWR 02
#define O_CREAT 0100
#define O_EXCL 0200
#define O_NOCTTY 0400
#define O_TRUNC 01000
#define O_APPEND 02000
#define O_NONBLOCK 04000
#define O_NDELAY 04000
#define O_SYNC 04010000
#define O_FSYNC 04010000
#define O_ASYNC 020000
#define O_LARGEFILE 0
#define O_DIRECTORY __OCLKIT_BY_HOST(0200000, 040000)
#define O_NOFOLLOW __OCLKIT_BY_HOST(0400000, 0100000)
#define O_CLOEXEC 02000000
#define O_DIRECT __OCLKIT_BY_HOST(040000, 0200000)
#define O_NOATIME 01000000
#define O_PATH 010000000
#define O_TMPFILE __OCLKIT_BY_HOST(020200000, 020040000)
#define O_DSYNC 010000
#define O_RSYNC 04010000
#define F_GETLK 5
#define F_SETLK 6
#define F_SETLKW 7
#define F_DUPFD 0
#define F_GETFD 1
#define F_SETFD 2
#define F_GETFL 3
#define F_SETFL 4
#define FD_CLOEXEC 1
#define F_RDLCK 0
#define F_WRLCK 1
#define F_UNLCK 2
#define POSIX_FADV_NORMAL 0
#define POSIX_FADV_RANDOM 1
#define POSIX_FADV_SEQUENTIAL 2
#define POSIX_FADV_WILLNEED 3
#define POSIX_FADV_DONTNEED 4
#define POSIX_FADV_NOREUSE 5
#define AT_FDCWD (-100)
#define SEEK_SET 0
#define SEEK_CUR 1
#define SEEK_END 2

int open(const char *, int, ...), openat(int, const char *, int, ...), creat(const char *, mode_t),
    fcntl(int, int, ...);
int posix_fadvise(int, off_t, off_t, int);

#endif
