#ifndef _SYS_IOCTL_H
#define _SYS_IOCTL_H 1

#include <features.h>

struct winsize {
  unsigned short ws_row, ws_col, ws_xpixel, ws_ypixel;
};

#define TIOCGWINSZ 21523
#define FIONREAD 21531
#define FIONBIO 21537

int ioctl(int, unsigned long, ...);

#endif
