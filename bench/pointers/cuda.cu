// The same loops and structs in CUDA.
#include "../peers/cuda_device.cuh"

#define LOOP static __device__
#include "loops.h"

__global__ void sparse(Sparse a) { sparse_row(blockIdx.x * blockDim.x + threadIdx.x, a); }
__global__ void flux(Fields f) { flux_cell(blockIdx.x * blockDim.x + threadIdx.x, f); }
__global__ void lookup(Tables t) { lookup_neutron(blockIdx.x * blockDim.x + threadIdx.x, t); }

static const char *launch(const char *name, const size_t groups[3], const size_t local[3], void **arguments) {
  const void *kernel = strcmp(name, "sparse") == 0 ? (const void *)sparse
                       : strcmp(name, "flux") == 0 ? (const void *)flux
                                                   : (const void *)lookup;
  return text(cudaLaunchKernel(kernel, dim3(groups[0]), dim3(local[0]), arguments, 0, nullptr));
}

EXPORTED BenchCuda bench_cuda = {open_device, allocate, release, copy, launch, finish};
