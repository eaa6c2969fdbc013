// The tuned CUDA peers, as one library.
#include "../cuda_device.cuh"

#include "convolution.cu"
#include "lattice_boltzmann.cu"
#include "matmul.cu"
#include "matvec.cu"
#include "neighbour_forces.cu"
#include "particles.cu"
#include "set_aside/distances.cu"
#include "set_aside/fir.cu"
#include "set_aside/mesh_gather.cu"
#include "set_aside/row_variance.cu"
#include "set_aside/table_search.cu"
#include "small_step.cu"
#include "softmax.cu"
#include "transpose.cu"
#include "tridiagonal.cu"

EXPORTED BenchCuda bench_cuda = {open_device, allocate, release, copy, nullptr, finish};
