// All the CUDA peers, as a library that the benchmark loads if it is there.
#include "cuda_library.h"

#include "black_scholes.cu"
#include "dot.cu"
#include "histogram.cu"
#include "mandelbrot.cu"
#include "monte_carlo.cu"
#include "nbody.cu"
#include "saxpy.cu"
#include "spmv.cu"
#include "stencil.cu"
#include "triad.cu"

#include <string.h>

#define KERNEL(name) {#name, (const void *)name}

static const struct {
  const char *name;
  const void *function;
} kernels[] = {KERNEL(black_scholes), KERNEL(dot),        KERNEL(dot_second_stage),
               KERNEL(histogram),     KERNEL(mandelbrot), KERNEL(monte_carlo),
               KERNEL(nbody),         KERNEL(saxpy),      KERNEL(spmv),
               KERNEL(stencil),       KERNEL(triad)};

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

static const char *launch(const char *name, const size_t groups[3], const size_t local[3], void **arguments) {
  for (const auto &kernel : kernels)
    if (strcmp(kernel.name, name) == 0)
      return text(cudaLaunchKernel(kernel.function, dim3(groups[0], groups[1], groups[2]),
                                   dim3(local[0], local[1], local[2]), arguments, 0, nullptr));
  return "no such kernel";
}

extern "C" {
__attribute__((visibility("default"))) BenchCuda bench_cuda = {open_device, allocate, release, copy, launch, finish};
}
