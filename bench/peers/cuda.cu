// The CUDA peers of the simple workloads, as a library that the benchmark loads if it is there.
#include "cuda_device.cuh"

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

#define KERNEL(name) {#name, (const void *)name}

static const struct {
  const char *name;
  const void *function;
} kernels[] = {KERNEL(black_scholes), KERNEL(dot),        KERNEL(dot_second_stage),
               KERNEL(histogram),     KERNEL(mandelbrot), KERNEL(monte_carlo),
               KERNEL(nbody),         KERNEL(saxpy),      KERNEL(spmv),
               KERNEL(stencil),       KERNEL(triad)};

static const char *launch(const char *name, const size_t groups[3], const size_t local[3], void **arguments) {
  for (const auto &kernel : kernels)
    if (strcmp(kernel.name, name) == 0)
      return text(cudaLaunchKernel(kernel.function, dim3(groups[0], groups[1], groups[2]),
                                   dim3(local[0], local[1], local[2]), arguments, 0, nullptr));
  return "no such kernel";
}

EXPORTED BenchCuda bench_cuda = {open_device, allocate, release, copy, launch, finish};
