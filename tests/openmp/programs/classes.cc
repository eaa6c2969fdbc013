#include "cases.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <complex>
#include <iostream>
#include <thread>
#include <vector>

template <class Body> static void forall(int n, Body body) {
#pragma omp target teams distribute parallel for
  for (int i = 0; i < n; i++) body(i);
}

CASE(lambdas_by_value) {
  int *x = counting(N), *y = counting(N), factor = 3;
#pragma omp target data map(to : x[ : N]) map(y[ : N])
  {
    forall(N, [=](int i) { y[i] += factor * x[i]; });
    forall(N / 2, [=](int i) { y[i] -= i; });
  }
  show(y, N);
}

CASE(a_lambda_by_reference) {
  int y[N] = {0}, more = 4;
  const auto set = [&](int i) { y[i] = i + more; };
#pragma omp target teams distribute parallel for map(y, more)
  for (int i = 0; i < N; i++) set(i);
  show(y, N);
}

CASE(a_region_in_a_lambda) {
  int *y = counting(N);
  const auto scale = [y](double factor) {
    int *own = y;
#pragma omp target teams distribute parallel for map(own[ : N])
    for (int i = 0; i < N; i++) own[i] *= factor;
  };
  scale(2), scale(1.5);
  show(y, N);
}

template <class Number> class Array {
public:
  explicit Array(int size) : size_(size), data_(new Number[size]) {
#pragma omp target enter data map(to : this[ : 1])
#pragma omp target enter data map(alloc : data_[ : size_])
  }
  ~Array() {
#pragma omp target exit data map(delete : data_[ : size_])
#pragma omp target exit data map(delete : this[ : 1])
    delete[] data_;
  }
  Number &operator[](int i) { return data_[i]; }
  void fill() {
#pragma omp target teams distribute parallel for
    for (int i = 0; i < size_; i++) (*this)[i] = i % 13;
  }
  Number sum() const {
    Number total = 0;
#pragma omp target teams distribute parallel for reduction(+ : total)
    for (int i = 0; i < size_; i++) total += data_[i];
    return total;
  }

private:
  int size_;
  Number *data_;
};

CASE(members_through_this) {
  Array<int> whole(N);
  Array<double> real(77);
  whole.fill(), real.fill();
  std::cout << whole.sum() << " " << real.sum() << "\n";
}

static void add_all(double &total, const std::array<int, 5> &values) {
#pragma omp target teams distribute parallel for reduction(+ : total)
  for (int i = 0; i < 5; i++) total += values[i];
}

CASE(references) {
  double total = 0.5;
  add_all(total, {1, 2, 3, 4, 5});
  std::cout << total << "\n";
}

CASE(the_standard_library) {
  std::vector<std::complex<double>> z(N, {3, 4});
  std::complex<double> *data = z.data();
  int y[N];
#pragma omp target teams distribute parallel for map(to : data[ : N])
  for (int i = 0; i < N; i++) {
    std::array<int, 3> three{i % 7, i % 5, i % 3};
    std::sort(three.begin(), three.end());
    y[i] = three[1] + std::max(i, 500) + static_cast<int>(std::sqrt(std::norm(data[i] * data[i])));
  }
  show(y, N);
}

CASE(a_range_for) {
  int y[N] = {1, 2, 3};
#pragma omp target teams distribute parallel for
  for (int &value : y) value += 2;
  show(y, N);
}

struct Counter {
  int value;
  Counter() : value(7) {}
  int next() { return ++value; }
};

CASE(private_objects) {
  Counter fresh, copied;
  int y[N];
  fresh.value = copied.value = 100;
#pragma omp target teams distribute parallel for private(fresh) firstprivate(copied)
  for (int i = 0; i < N; i++) y[i] = Counter(fresh).next() + Counter(copied).next() + i;
  show(y, N);
}

struct Shape {
  virtual int sides() const = 0;
};
struct Triangle : Shape {
  int sides() const override { return 3; }
};
struct Square : Shape {
  int sides() const override { return 4; }
};

CASE(objects_that_the_device_makes) {
  int y[N];
#pragma omp target teams distribute parallel for
  for (int i = 0; i < N; i++) {
    const Triangle triangle;
    const Square square;
    y[i] = (i % 3 ? static_cast<const Shape &>(triangle) : square).sides();
  }
  show(y, N);
}

FAILING_CASE(a_lambda_whose_pointer_is_not_mapped, "classes.cc:", "not mapped") {
  int *y = counting(N);
  forall(N, [=](int i) { y[i] = i; });
}

FAILING_CASE(a_lambda_with_one_pointer_that_is_not_mapped, "classes.cc:", "not mapped") {
  int *x = counting(N), *y = counting(N), factor = 3;
#pragma omp target data map(to : x[ : N])
  forall(N, [=](int i) { y[i] += factor * x[i]; });
}

#pragma omp declare reduction(+ : std::complex<double> : omp_out += omp_in)

CASE(a_declared_sum_of_complex_numbers) {
  std::complex<double> sum(1, 2);
#pragma omp target teams distribute parallel for reduction(+ : sum)
  for (int i = 0; i < N; i++) sum += std::complex<double>(i, -2 * i);
  printf("%g %g\n", sum.real(), sum.imag());
}

namespace settings {
#pragma omp declare target
static double weight = 1;
#pragma omp end declare target
} // namespace settings

template <class T> T weighted(T value) {
  settings::weight = 3;
#pragma omp target update to(settings::weight)
#pragma omp target map(value)
  value *= settings::weight;
  return value;
}
CASE(update_of_a_static_variable_in_a_template) { printf("%d\n", weighted(7)); }

struct Counted {
  int *alive;
  explicit Counted(int *alive) : alive(alive) { ++*alive; }
  Counted(const Counted &other) : Counted(other.alive) {}
  ~Counted() { --*alive; }
};

CASE(a_task_destroys_its_copies) {
  int alive = 0, seen = 0;
#pragma omp target map(alive, seen)
  {
    const Counted one(&alive);
#pragma omp task firstprivate(one) shared(seen)
    seen = *one.alive;
#pragma omp taskwait
  }
  printf("%d %d\n", alive, seen);
}

CASE(a_lambda_that_captures_by_reference) {
  int *x = counting(N), step = 3, table[4] = {5, 6, 7, 8}, last = 0;
#pragma omp target data map(x[ : N])
  forall(N, [&](int i) {
    x[i] += step * table[i % 4];
    if (i == N - 1) last = x[i];
  });
  show(x, N), show(&last, 1);
}

struct Shifter {
  int *x, n;
  void run() {
    const auto shift = [this](int i) { x[i] += n; };
#pragma omp target teams distribute parallel for map(this[ : 1], x[ : n])
    for (int i = 0; i < n; i++) shift(i);
  }
};
CASE(a_lambda_that_captures_this) {
  Shifter shifter{counting(N), N};
  shifter.run();
  show(shifter.x, N);
}

CASE(regions_without_waiting_from_several_threads) {
  int counts[4] = {0};
  std::vector<std::thread> threads;
  for (int &count : counts)
    threads.emplace_back([own = &count] {
      for (int round = 0; round < 20; round++) {
#pragma omp target map(own[ : 1]) nowait
        ++*own;
#pragma omp taskwait
      }
    });
  for (std::thread &thread : threads) thread.join();
  show(counts, 4);
}
