#ifndef _SYS_PARAM_H
#define _SYS_PARAM_H 1

#include <endian.h>
#include <features.h>
#include <limits.h>
#include <signal.h>
#include <sys/types.h>
#include <unistd.h>

#define MAXHOSTNAMELEN 64
#define NBBY 8
#define MAXPATHLEN 4096
#define MIN(a, b) (((a) < (b)) ? (a) : (b))
#define MAX(a, b) (((a) > (b)) ? (a) : (b))
#define howmany(x, unit) (((x) + (unit) - 1) / (unit))
#define roundup(x, unit) (howmany(x, unit) * (unit))
#define powerof2(x) (((x) & ((x) - 1)) == 0)

#endif
