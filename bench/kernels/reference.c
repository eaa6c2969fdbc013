/* The expected results: every workload's own C, built by gcc without fused multiply-add. */
#include "../peers/openmp.c"

#include "../workloads/textbook/convolution.c"
#include "../workloads/textbook/lattice_boltzmann.c"
#include "../workloads/textbook/matmul.c"
#include "../workloads/textbook/matvec.c"
#include "../workloads/textbook/neighbour_forces.c"
#include "../workloads/textbook/particles.c"
#include "../workloads/textbook/set_aside/distances.c"
#include "../workloads/textbook/set_aside/fir.c"
#include "../workloads/textbook/set_aside/mesh_gather.c"
#include "../workloads/textbook/set_aside/row_variance.c"
#include "../workloads/textbook/set_aside/table_search.c"
#include "../workloads/textbook/small_step.c"
#include "../workloads/textbook/softmax.c"
#include "../workloads/textbook/transpose.c"
#include "../workloads/textbook/tridiagonal.c"

#define INT(position) SCALAR(int, position)
#define FLOAT(position) SCALAR(float, position)
#define ARRAY(position) arguments[position]

/* Defines NAME_loop for an entry with one index. */
#define LINE(name, ...)                                                                                                \
  void name##_loop(ocl_index size, void *const *arguments) {                                                           \
    _Pragma("omp parallel for") for (ocl_index i = 0; i < size; i++) name(i, __VA_ARGS__);                             \
  }

/* The same for two indices, which leave out `margin` at each side. */
#define PLANE(name, rows, margin, ...)                                                                                 \
  void name##_loop(ocl_index size, void *const *arguments) {                                                           \
    _Pragma("omp parallel for") for (ocl_index y = margin; y < rows - margin; y++) {                                   \
      for (ocl_index x = margin; x < size - margin; x++) name(x, y, __VA_ARGS__);                                      \
    }                                                                                                                  \
  }

LINE(matvec, INT(0), ARRAY(1), ARRAY(2), ARRAY(3))
LINE(softmax, INT(0), ARRAY(1), ARRAY(2))
PLANE(transpose, INT(0), 0, INT(0), INT(1), ARRAY(2), ARRAY(3))
LINE(particles, FLOAT(0), FLOAT(1), ARRAY(2))
PLANE(small_step, size, 1, INT(0), FLOAT(1), ARRAY(2), ARRAY(3))
PLANE(convolution, INT(1), 0, INT(0), INT(1), ARRAY(2), ARRAY(3), ARRAY(4))
LINE(tridiagonal, INT(0), INT(1), ARRAY(2), ARRAY(3), ARRAY(4), ARRAY(5), ARRAY(6), ARRAY(7))
PLANE(lattice_boltzmann, INT(1), 0, INT(0), INT(1), FLOAT(2), ARRAY(3), ARRAY(4), ARRAY(5))
LINE(neighbour_forces, INT(0), FLOAT(1), ARRAY(2), ARRAY(3), ARRAY(4), ARRAY(5))
PLANE(distances, size, 0, INT(0), INT(1), ARRAY(2), ARRAY(3), ARRAY(4))
LINE(row_variance, INT(0), ARRAY(1), ARRAY(2), ARRAY(3))
LINE(mesh_gather, ARRAY(0), ARRAY(1), ARRAY(2), ARRAY(3))
LINE(table_search, INT(0), ARRAY(1), ARRAY(2), ARRAY(3), ARRAY(4))
LINE(fir, INT(0), ARRAY(1), ARRAY(2), ARRAY(3))

/* Strips of columns keep b in the cache. */
void matmul_loop(ocl_index size, void *const *arguments) {
  const int n = INT(0);
  const float *a = ARRAY(1), *b = ARRAY(2);
  float *c = ARRAY(3);
  if (n < 1) return;
#pragma omp parallel for
  for (ocl_index first = 0; first < size; first += 16) {
    const ocl_index end = first + 16 < size ? first + 16 : size;
    for (ocl_index i = 0; i < size; i++)
#pragma omp simd
      for (ocl_index j = first; j < end; j++) matmul(j, i, n, a, b, c);
  }
}
