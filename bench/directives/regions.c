/* Every workload as an OpenMP region, whose data is present. oclkit-cc builds this, and so does gcc with its offload.
   Each NAME_loop is as in peers/loops.h. With QUEUED it does not wait. */
#include <math.h>
#include <omp.h>
#include <stddef.h>

/* The workloads are the loops' bodies, with the counters that programs have. */
#define OCLKIT_KERNEL_H
#define OCL_KERNEL static inline
#define OCL_SUM
typedef int ocl_index;

#pragma omp declare target
#include "../workloads/black_scholes.c"
#include "../workloads/mandelbrot.c"
#include "../workloads/monte_carlo.c"
#include "../workloads/nbody.c"
#include "../workloads/saxpy.c"
#include "../workloads/spmv.c"
#include "../workloads/stencil.c"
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
#include "../workloads/triad.c"
#pragma omp end declare target

#define PRAGMA(...) _Pragma(#__VA_ARGS__)
#define OMP(...) PRAGMA(omp __VA_ARGS__)
#ifdef QUEUED
static int order;
#define WAITING nowait depend(inout : order)
#else
#define WAITING
#endif
/* Only `simd` gives gcc the lanes of a warp. */
#ifdef LANES
#define SIMD simd
#else
#define SIMD
#endif
#define EACH(...) OMP(target teams distribute parallel for SIMD WAITING __VA_ARGS__)

#define LOOP(name) void name##_loop(ptrdiff_t size, void *const *arguments)
#define NUMBER(type, name) const type name = *(const type *)*arguments++;
#define ARRAY(type, name) type *const name = *arguments++;
#define EACH_I EACH() for (int i = 0; i < size; i++)
#define EACH_XY(rows, margin)                                                                                          \
  EACH(collapse(2)) for (int y = margin; y < rows - margin; y++) for (int x = margin; x < size - margin; x++)

void map_array(char *array, size_t bytes) { OMP(target enter data map(to : array[:bytes])) }
void unmap_array(char *array, size_t bytes) { OMP(target exit data map(delete : array[:bytes])) }
void write_array(char *array, size_t bytes) { OMP(target update to(array[:bytes])) }
void read_array(char *array, size_t bytes) { OMP(target update from(array[:bytes])) }
void wait_for_regions(void) { OMP(taskwait) }

int is_on_host(void) {
  int answer = 1;
  OMP(target map(from : answer)) answer = omp_is_initial_device();
  return answer;
}

// clang-format off
LOOP(tick) { ARRAY(int, old) ARRAY(int, next) EACH_I next[i] = old[i] + 1; }

LOOP(triad) { NUMBER(double, s) ARRAY(double, b) ARRAY(double, c) ARRAY(double, a) EACH_I triad(i, s, b, c, a); }
LOOP(saxpy) { NUMBER(float, a) ARRAY(float, x) ARRAY(float, y) EACH_I saxpy(i, a, x, y); }
LOOP(mandelbrot) {
  NUMBER(int, n) NUMBER(float, pixel) NUMBER(int, limit) ARRAY(int, steps)
  EACH_XY(n, 0) mandelbrot(x, y, n, pixel, limit, steps);
}
LOOP(stencil) {
  NUMBER(int, n) NUMBER(float, alpha) ARRAY(void, u) ARRAY(void, next)
  EACH(collapse(3))
  for (int z = 1; z < n - 1; z++)
    for (int y = 1; y < n - 1; y++)
      for (int x = 1; x < n - 1; x++) stencil(x, y, z, n, alpha, u, next);
}
LOOP(nbody) {
  NUMBER(int, n) NUMBER(float, softening) ARRAY(Body, bodies) ARRAY(void, acceleration)
  EACH_I nbody(i, n, softening, bodies, acceleration);
}
LOOP(black_scholes) {
  NUMBER(float, rate) NUMBER(float, volatility)
  ARRAY(float, price) ARRAY(float, strike) ARRAY(float, years) ARRAY(float, call) ARRAY(float, put)
  EACH_I black_scholes(i, rate, volatility, price, strike, years, call, put);
}
LOOP(spmv) {
  ARRAY(int, start) ARRAY(int, column) ARRAY(double, value) ARRAY(double, x) ARRAY(double, y)
  EACH_I spmv(i, start, column, value, x, y);
}
/* With `simd`, gcc 12's result is wrong. */
LOOP(monte_carlo) {
  NUMBER(unsigned, seed) NUMBER(int, draws) ARRAY(int, hits)
  OMP(target teams distribute parallel for WAITING)
  for (int i = 0; i < size; i++) monte_carlo(i, seed, draws, hits);
}
LOOP(histogram) {
  ARRAY(float, samples) ARRAY(int, bins)
  EACH(reduction(+ : bins[:256]))
  for (int i = 0; i < size; i++) {
    int bin = (int)(samples[i] * 256);
    if (bin >= 0 && bin < 256) bins[bin]++;
  }
}
LOOP(dot) {
  ARRAY(double, x) ARRAY(double, y) ARRAY(double, total)
  EACH(reduction(+ : total[:1]))
  for (int i = 0; i < size; i++) total[0] += x[i] * y[i];
}

LOOP(matvec) { NUMBER(int, n) ARRAY(float, a) ARRAY(float, x) ARRAY(float, y) EACH_I matvec(i, n, a, x, y); }
LOOP(softmax) { NUMBER(int, n) ARRAY(void, x) ARRAY(void, y) EACH_I softmax(i, n, x, y); }
LOOP(matmul) { NUMBER(int, n) ARRAY(float, a) ARRAY(float, b) ARRAY(float, c) EACH_XY(n, 0) matmul(x, y, n, a, b, c); }
LOOP(transpose) {
  NUMBER(int, rows) NUMBER(int, columns) ARRAY(void, a) ARRAY(void, b)
  EACH_XY(rows, 0) transpose(x, y, rows, columns, a, b);
}
LOOP(particles) { NUMBER(float, dt) NUMBER(float, stiffness) ARRAY(Particle, p) EACH_I particles(i, dt, stiffness, p); }
LOOP(small_step) {
  NUMBER(int, n) NUMBER(float, alpha) ARRAY(void, u) ARRAY(void, next)
  EACH_XY(n, 1) small_step(x, y, n, alpha, u, next);
}
LOOP(convolution) {
  NUMBER(int, width) NUMBER(int, height) ARRAY(void, weights) ARRAY(float, image) ARRAY(float, result)
  EACH_XY(height, 0) convolution(x, y, width, height, weights, image, result);
}
LOOP(tridiagonal) {
  NUMBER(int, n) NUMBER(int, columns)
  ARRAY(void, a) ARRAY(void, b) ARRAY(void, c) ARRAY(void, d) ARRAY(void, work) ARRAY(void, x)
  EACH_I tridiagonal(i, n, columns, a, b, c, d, work, x);
}
LOOP(lattice_boltzmann) {
  NUMBER(int, nx) NUMBER(int, ny) NUMBER(float, omega) ARRAY(void, solid) ARRAY(void, f) ARRAY(void, next)
  EACH_XY(ny, 0) lattice_boltzmann(x, y, nx, ny, omega, solid, f, next);
}
LOOP(neighbour_forces) {
  NUMBER(int, capacity) NUMBER(float, cutoff)
  ARRAY(int, count) ARRAY(void, neighbours) ARRAY(void, position) ARRAY(void, force)
  EACH_I neighbour_forces(i, capacity, cutoff, count, neighbours, position, force);
}
LOOP(distances) {
  NUMBER(int, n) NUMBER(int, features) ARRAY(void, a) ARRAY(void, b) ARRAY(void, result)
  EACH_XY(n, 0) distances(x, y, n, features, a, b, result);
}
LOOP(row_variance) {
  NUMBER(int, n) ARRAY(double, samples) ARRAY(double, mean) ARRAY(double, variance)
  EACH_I row_variance(i, n, samples, mean, variance);
}
LOOP(mesh_gather) {
  ARRAY(void, nodes) ARRAY(void, position) ARRAY(double, field) ARRAY(void, gradient)
  EACH_I mesh_gather(i, nodes, position, field, gradient);
}
LOOP(table_search) {
  NUMBER(int, n) ARRAY(float, knots) ARRAY(float, values) ARRAY(float, x) ARRAY(float, y)
  EACH_I table_search(i, n, knots, values, x, y);
}
LOOP(fir) { NUMBER(int, taps) ARRAY(float, h) ARRAY(float, x) ARRAY(float, y) EACH_I fir(i, taps, h, x, y); }

/* The loops over rows again, with a team for each row. */
#define EACH_ROW OMP(target teams distribute WAITING) for (int i = 0; i < size; i++)
#define ALONG(...) OMP(parallel for SIMD __VA_ARGS__) for (int j = 0; j < n; j++)

LOOP(rows_matvec) {
  NUMBER(int, n) ARRAY(float, a) ARRAY(float, x) ARRAY(float, y)
  EACH_ROW {
    float sum = 0;
    ALONG(reduction(+ : sum)) sum += a[i * n + j] * x[j];
    y[i] = sum;
  }
}
LOOP(rows_softmax) {
  NUMBER(int, n) ARRAY(float, x) ARRAY(float, y)
  EACH_ROW {
    float largest = -INFINITY, sum = 0;
    ALONG(reduction(max : largest)) largest = fmaxf(largest, x[i * n + j]);
    ALONG(reduction(+ : sum)) sum += expf(x[i * n + j] - largest);
    ALONG() y[i * n + j] = expf(x[i * n + j] - largest) / sum;
  }
}
LOOP(rows_row_variance) {
  NUMBER(int, n) ARRAY(double, samples) ARRAY(double, mean) ARRAY(double, variance)
  EACH_ROW {
    double sum = 0, squares = 0;
    ALONG(reduction(+ : sum)) sum += samples[i * n + j];
    const double middle = sum / n;
    ALONG(reduction(+ : squares)) squares += (samples[i * n + j] - middle) * (samples[i * n + j] - middle);
    mean[i] = middle, variance[i] = squares / (n - 1);
  }
}
// clang-format on
