// A thread loads its cell's nodes as one vector. The gradients go through shared memory, so their stores are coalesced.
#include "../support.cuh"

#include "tetrahedron.h"

template <int threads>
__global__ void mesh_gather(int cells, const int4 *__restrict__ nodes, const double *__restrict__ position,
                            const double *__restrict__ field, double *__restrict__ gradient) {
  __shared__ double staged[3 * threads];
  const int first = blockIdx.x * threads, lane = threadIdx.x;
  const int4 own = nodes[min(first + lane, cells - 1)];
  const Triple result = gradient_of(position, field, own.x, own.y, own.z, own.w);
  staged[3 * lane] = result.x, staged[3 * lane + 1] = result.y, staged[3 * lane + 2] = result.z;
  __syncthreads();
#pragma unroll
  for (int done = 0; done < 3 * threads; done += threads)
    if (3 * first + done + lane < 3 * cells) gradient[3 * first + done + lane] = staged[done + lane];
}

EXPORTED BenchVariant mesh_gather_variants[] = {{"blocks of 128", tiled<mesh_gather<128>, 128>},
                                                {"blocks of 256", tiled<mesh_gather<256>, 256>},
                                                {"blocks of 512", tiled<mesh_gather<512>, 512>},
                                                {}};
