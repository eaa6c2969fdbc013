#ifndef _SYS_TYPES_H
#define _SYS_TYPES_H 1

#include <features.h>
#include <oclkit/types.h>

typedef signed char int8_t;
typedef short int16_t;
typedef int int32_t, pid_t, key_t, clockid_t;
typedef long int64_t, ssize_t, off_t, time_t, clock_t, suseconds_t, blkcnt_t, register_t;
typedef unsigned char u_int8_t;
typedef unsigned short u_int16_t;
typedef unsigned u_int32_t, uid_t, gid_t, id_t, mode_t, useconds_t;
typedef unsigned long u_int64_t, dev_t, ino_t, fsblkcnt_t, fsfilcnt_t;
typedef __OCLKIT_BY_HOST(long, int) blksize_t;
typedef __OCLKIT_BY_HOST(unsigned long, unsigned) nlink_t;
typedef void *timer_t;

#ifdef __USE_POSIX
#include <oclkit/pthread_types.h>
#endif
#if defined __USE_GNU || defined _LARGEFILE64_SOURCE
typedef long off64_t;
#endif
#ifdef __USE_MISC
#include <endian.h>
#include <sys/select.h>
typedef unsigned char u_char;
typedef unsigned short u_short, ushort;
typedef unsigned u_int, uint;
typedef unsigned long u_long, ulong, u_quad_t;
typedef long quad_t, loff_t;
typedef char *caddr_t;
#endif

#endif
