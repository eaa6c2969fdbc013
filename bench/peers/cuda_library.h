/* What a library of CUDA peers exports. Each function returns null, or the text of an error. */
#pragma once

#include <stddef.h>

#define EXPORTED extern "C" __attribute__((visibility("default"))) const

/* As `bench_cuda`. */
struct BenchCuda {
  /* Selects the GPU of that name. */
  const char *(*open)(const char *device_name);
  const char *(*allocate)(void **memory, size_t bytes);
  const char *(*release)(void *memory);
  const char *(*copy)(void *to, const void *from, size_t bytes);
  /* Null in a library of tuned peers. */
  const char *(*launch)(const char *kernel, const size_t groups[3], const size_t local[3], void **arguments);
  const char *(*finish)(void);
};

/* A tuned peer is an array of these, `WORKLOAD_variants`, which ends with one that has no name. */
struct BenchVariant {
  const char *name;
  /* Each of `arguments` points to the value of one of the entry's arguments. */
  const char *(*launch)(const size_t extent[3], void **arguments);
};
