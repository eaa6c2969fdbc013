/* Runs each ISPC peer in all of OpenMP's threads. A thread works out its own share of the range. */
#include "../loops.h"

#define SPREAD(name)                                                                                                   \
  void name##_share(int size, void *const *arguments, int thread, int threads);                                        \
  void name##_loop(ptrdiff_t size, void *const *arguments) {                                                           \
    _Pragma("omp parallel") name##_share(size, arguments, omp_get_thread_num(), omp_get_num_threads());                \
  }

SPREAD(convolution)
SPREAD(distances)
SPREAD(fir)
SPREAD(lattice_boltzmann)
SPREAD(matmul)
SPREAD(matvec)
SPREAD(mesh_gather)
SPREAD(neighbour_forces)
SPREAD(particles)
SPREAD(row_variance)
SPREAD(small_step)
SPREAD(softmax)
SPREAD(table_search)
SPREAD(transpose)
SPREAD(tridiagonal)
