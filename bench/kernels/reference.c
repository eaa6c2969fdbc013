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

#include <string.h>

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

/* The entry's own sums, each in its own order, for a few rows at once. */
static void matmul_rows(int first, int end, int n, const float *a, const float *b, float *c) {
  memset(c + first * n, 0, (end - first) * n * sizeof *c);
  for (int k = 0; k < n; k++)
    for (int i = first; i < end; i++) {
      const float factor = a[i * n + k];
#pragma omp simd
      for (ocl_index j = 0; j < n; j++) c[i * n + j] += factor * b[k * n + j];
    }
}

/* The entry walks the columns of b, which at 2,048 takes over a minute of processor time. */
void matmul_loop(ocl_index n, void *const *arguments) {
#pragma omp parallel for
  for (int first = 0; first < n; first += 4) {
    if (n >= 1000)
      matmul_rows(first, first + 4, n, ARRAY(1), ARRAY(2), ARRAY(3));
    else
      for (int k = 0; k < 4 * n; k++) matmul(k % n, first + k / n, n, ARRAY(1), ARRAY(2), ARRAY(3));
  }
}
