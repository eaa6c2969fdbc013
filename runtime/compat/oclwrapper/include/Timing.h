#ifndef OCLWRAPPER_TIMING_H
#define OCLWRAPPER_TIMING_H

#include <sys/time.h>

/* The wall clock, in milliseconds. It needs no library, and gives way to a program's own definition. */
__attribute__((weak)) double wsecond(void) {
  struct timeval now;
  gettimeofday(&now, 0);
  return (double)now.tv_sec * 1e3 + (double)now.tv_usec * 1e-3;
}

#endif
