// The functions of BenchCuda that are the same in every library.
#pragma once

#include "cuda_library.h"

#include <string.h>

static const char *text(cudaError_t status) { return status == cudaSuccess ? nullptr : cudaGetErrorString(status); }

static const char *open_device(const char *name) {
  int count = 0;
  if (const char *error = text(cudaGetDeviceCount(&count))) return error;
  for (int device = 0; device < count; device++) {
    cudaDeviceProp properties;
    if (const char *error = text(cudaGetDeviceProperties(&properties, device))) return error;
    if (strcmp(properties.name, name) == 0) return text(cudaSetDevice(device));
  }
  return "CUDA has no GPU of this device's name";
}

static const char *allocate(void **memory, size_t bytes) { return text(cudaMalloc(memory, bytes)); }
static const char *release(void *memory) { return text(cudaFree(memory)); }
static const char *finish() { return text(cudaDeviceSynchronize()); }
static const char *copy(void *to, const void *from, size_t bytes) {
  return text(cudaMemcpy(to, from, bytes, cudaMemcpyDefault));
}
