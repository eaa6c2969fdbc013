/* Included by C, OpenCL C and the host alike. */
#ifndef SHARED_H
#define SHARED_H

#include <math.h>
#include <oclkit/kernel.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
  int32_t count;
  float mean;
  char grade;
} summary;

enum { WIDTH = 4 };

static int twice(int n) { return 2 * n; }

inline int thrice(int n) { return 3 * n; }

#ifdef __OPENCL_VERSION__
int lane_of_group(void) { return get_local_id(0); }
#endif

#endif
