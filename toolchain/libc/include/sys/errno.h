#ifndef _SYS_ERRNO_H
#define _SYS_ERRNO_H 1

#include <errno.h>
#include <features.h>

#endif
