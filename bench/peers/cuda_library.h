/* What a build of cuda.cu exports, as `bench_cuda`. Each function returns null, or the text of an error. */
#pragma once

#include <stddef.h>

struct BenchCuda {
  /* Selects the GPU of that name. */
  const char *(*open)(const char *device_name);
  const char *(*allocate)(void **memory, size_t bytes);
  const char *(*release)(void *memory);
  const char *(*copy)(void *to, const void *from, size_t bytes);
  const char *(*launch)(const char *kernel, const size_t groups[3], const size_t local[3], void **arguments);
  const char *(*finish)(void);
};
