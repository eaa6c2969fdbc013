#ifndef _OCLKIT_TIMESPEC_H
#define _OCLKIT_TIMESPEC_H 1

typedef long time_t;
struct timespec {
  time_t tv_sec;
  long tv_nsec;
};

#endif
