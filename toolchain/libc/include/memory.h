#ifndef _MEMORY_H
#define _MEMORY_H 1

#include <features.h>
#include <string.h>

#endif
