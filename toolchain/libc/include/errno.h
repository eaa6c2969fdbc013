#ifndef _ERRNO_H
#define _ERRNO_H 1

#include <features.h>

extern __thread int __oclkit_errno;
#define errno __oclkit_errno

#include <oclkit/error_numbers.h>

#endif
