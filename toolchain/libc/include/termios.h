#ifndef _TERMIOS_H
#define _TERMIOS_H 1

#include <features.h>

typedef unsigned char cc_t;
typedef unsigned speed_t, tcflag_t;
struct termios {
  tcflag_t c_iflag, c_oflag, c_cflag, c_lflag;
  cc_t c_line, c_cc[32];
  speed_t c_ispeed, c_ospeed;
};

#define NCCS 32
#define VTIME 5
#define VMIN 6
#define ICRNL 256
#define IXON 1024
#define OPOST 1
#define ISIG 1
#define ICANON 2
#define ECHO 8
#define TCSANOW 0
#define TCSADRAIN 1
#define TCSAFLUSH 2

int tcgetattr(int, struct termios *), tcsetattr(int, int, const struct termios *);

#endif
