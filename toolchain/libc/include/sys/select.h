#ifndef _SYS_SELECT_H
#define _SYS_SELECT_H 1

#include <features.h>
#include <oclkit/timespec.h>
#include <oclkit/types.h>

typedef long suseconds_t;
typedef __sigset_t sigset_t;
typedef struct {
  unsigned long __bits[16];
} fd_set;
struct timeval {
  time_t tv_sec;
  suseconds_t tv_usec;
};

#define FD_SETSIZE 1024
#define FD_ZERO(set) ((void)__builtin_memset(set, 0, sizeof(fd_set)))
#define FD_SET(fd, set) ((void)((set)->__bits[(fd) / 64] |= 1UL << (fd) % 64))
#define FD_CLR(fd, set) ((void)((set)->__bits[(fd) / 64] &= ~(1UL << (fd) % 64)))
#define FD_ISSET(fd, set) ((int)((set)->__bits[(fd) / 64] >> (fd) % 64 & 1))

int select(int, fd_set *, fd_set *, fd_set *, struct timeval *);

#endif
