#ifndef _SYS_TIMEB_H
#define _SYS_TIMEB_H 1

#include <features.h>

typedef long time_t;
struct timeb {
  time_t time;
  unsigned short millitm;
  short timezone, dstflag;
};

int ftime(struct timeb *);

#endif
