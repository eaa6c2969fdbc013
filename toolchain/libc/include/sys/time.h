#ifndef _SYS_TIME_H
#define _SYS_TIME_H 1

#include <features.h>
#include <sys/select.h>

struct timezone {
  int tz_minuteswest, tz_dsttime;
};
struct itimerval {
  struct timeval it_interval, it_value;
};

#define ITIMER_REAL 0
#define ITIMER_VIRTUAL 1
#define ITIMER_PROF 2

int gettimeofday(struct timeval *, void *), utimes(const char *, const struct timeval[2]);
int getitimer(int, struct itimerval *), setitimer(int, const struct itimerval *, struct itimerval *);

#ifdef __USE_MISC
#define __OCLKIT_TIMER(a, op, b, result)                                                                               \
  do {                                                                                                                 \
    long __micro = (a)->tv_usec op(b)->tv_usec, __carry = (__micro >= 1000000) - (__micro < 0);                        \
    (result)->tv_sec = (a)->tv_sec op(b)->tv_sec + __carry;                                                            \
    (result)->tv_usec = __micro - __carry * 1000000;                                                                   \
  } while (0)
#define timeradd(a, b, result) __OCLKIT_TIMER(a, +, b, result)
#define timersub(a, b, result) __OCLKIT_TIMER(a, -, b, result)
#define timerclear(t) ((t)->tv_sec = (t)->tv_usec = 0)
#define timercmp(a, b, op) ((a)->tv_sec != (b)->tv_sec ? (a)->tv_sec op(b)->tv_sec : (a)->tv_usec op(b)->tv_usec)
#endif

#endif
