// What C++ adds to a kernel's signature and name.
#include <oclkit/kernel.h>

#include <array>
#include <atomic>
#include <complex>
#include <tuple>
#include <utility>

struct Body {
  double mass;
};
struct Particle : Body {
  double x, v;
  void advance(double dt) { x += dt * v / mass; }
};

class Counter {
public:
  explicit Counter(int step = 0) : step_(step) {}
  Counter(const Counter &other) : step_(other.step_), total_(other.total_) {}
  Counter &operator=(const Counter &) = default;
  int next() { return total_ += step_; }

private:
  int step_, total_ = 0;
};

namespace physics {
OCL_EXPORT double gravity = 1;
OCL_KERNEL void push(ocl_index i, double dt, Particle *p) { p[i].advance(dt * gravity); }
namespace inner {
OCL_KERNEL void push(int *out) { *out = 7; }
} // namespace inner
} // namespace physics

template <class T> OCL_KERNEL void axpy(ocl_index i, T a, const T *x, T *y) { y[i] += a * x[i]; }
template void axpy(ocl_index, float, const float *, float *);
template void axpy(ocl_index, double, const double *, double *);

template <int n> OCL_KERNEL void constant(int *out) { *out = n; }
template void constant<3>(int *);
template void constant<-4>(int *);

OCL_KERNEL void which(int, int *out) { *out = 1; }
OCL_KERNEL void which(double, int *out) { *out = 2; }
OCL_KERNEL void which(Body, int *out) { *out = 3; }
OCL_KERNEL void which(ocl_index i, int *out) { out[i] = 4; }

struct Tools {
  static OCL_KERNEL void clear(ocl_index i, int *out) { out[i] = -1; }
};

OCL_KERNEL void count(Counter by_value, const Counter &by_reference, Counter *stored, int *out) {
  by_value.next();
  *out = by_value.next() + Counter(by_reference).next() + stored->next();
}

OCL_KERNEL void pairs(ocl_index i, std::pair<int, double> p, std::tuple<char, double, int> t,
                      std::pair<float, float> *out) {
  out[i] = {float(p.first + std::get<0>(t) + std::get<2>(t) + i), float(p.second * std::get<1>(t))};
}

OCL_KERNEL void standard(ocl_index i, std::array<float, 3> a, std::complex<float> z, std::array<float, 3> *rows,
                         std::complex<double> *numbers, std::atomic<int> *counter) {
  for (int k = 0; k < 3; ++k) rows[i][k] += a[k];
  numbers[i] *= std::complex<double>(z * z / z);
  counter->fetch_add(2);
}

OCL_KERNEL void totals(ocl_index i, const double *x, OCL_SUM double &sum, OCL_MAX std::array<double, 2> &most) {
  sum += x[i];
  if (x[i] > most[i % 2]) most[i % 2] = x[i];
}

template <class T> struct Best {
  T value;
  int where;
};
template <class T> void keep_better(Best<T> &into, const Best<T> &from) {
  if (from.value < into.value || (from.value == into.value && from.where < into.where)) into = from;
}
template <class T> const Best<T> none{T(std::pow(10, 9)), -1};
template <class T> OCL_KERNEL void search(ocl_index i, const T *x, OCL_REDUCE(keep_better<T>, none<T>) Best<T> &best) {
  keep_better(best, {x[i], int(i)});
}
template void search(ocl_index, const float *, Best<float> &);
template void search(ocl_index, const int *, Best<int> &);

template <class T> T add_one(T *place) {
#pragma omp atomic
  *place += 1;
  return 0;
}
OCL_KERNEL void directives(ocl_index, int *a, long *b) {
  add_one(a);
  add_one(b);
  [&] {
#pragma omp atomic
    a[1] += 2;
  }();
}

namespace old {
int offset;
void unmarked(int i, int *out) { out[i] = i + offset; }
} // namespace old
