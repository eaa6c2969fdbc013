#ifndef _SYS_UNISTD_H
#define _SYS_UNISTD_H 1

#include <features.h>
#include <unistd.h>

#endif
