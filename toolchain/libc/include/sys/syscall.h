#ifndef _SYS_SYSCALL_H
#define _SYS_SYSCALL_H 1

#include <features.h>

#define SYS_clock_gettime 228
#define SYS_futex 202
#define SYS_getcpu 309
#define SYS_getpid 39
#define SYS_getrandom 318
#define SYS_gettid 186
#define SYS_read 0
#define SYS_write 1

#endif
