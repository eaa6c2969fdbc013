// What C++ needs of its runtime. None of it may cost an image.
#include <oclkit/kernel.h>

#include <cmath>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <memory>
#include <optional>
#include <random>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

struct Shape {
  virtual ~Shape() = default;
  virtual double area() const = 0;
  virtual void print(std::ostream &out) const { out << "a shape"; }
};
struct Named {
  virtual int letter() const { return 'n'; }
};
struct Square : Shape {
  explicit Square(double side) : side(side) {}
  double area() const override { return side * side; }
  void print(std::ostream &out) const override { out << side; }
  double side;
};
struct Disc : Shape, virtual Named {
  double area() const override { return 3; }
  int letter() const override { return 'd'; }
};

OCL_KERNEL void shapes(ocl_index i, double *out) {
  std::unique_ptr<Shape> shape;
  if (i % 3)
    shape = std::make_unique<Square>(i);
  else
    shape.reset(new Disc);
  const auto *named = dynamic_cast<const Named *>(shape.get());
  double (Shape::*measure)() const = &Shape::area;
  out[i] = ((*shape).*measure)() + (named ? named->letter() : 0) + (dynamic_cast<Square *>(shape.get()) ? 0.5 : 0);
}

OCL_KERNEL void make_squares(ocl_index i, Shape **all) { all[i] = new Square(i); }
OCL_KERNEL void measure_and_delete(ocl_index i, Shape *const *all, double *out) {
  out[i] = all[i]->area();
  delete all[i];
}

OCL_KERNEL void nested(ocl_index i, double *out) {
  std::vector<std::vector<int>> rows(3, std::vector<int>(i % 5, 2));
  rows.push_back({1, 2, int(i)});
  out[i] = 0;
  for (const auto &row : rows)
    for (const int value : row) out[i] += value;
}

OCL_KERNEL void draws(ocl_index i, double *out) {
  std::mt19937 twister(i);
  std::minstd_rand small(i + 1);
  out[i] = std::uniform_real_distribution<double>(1, 2)(twister) + std::uniform_real_distribution<double>()(small) +
           std::uniform_int_distribution<int>(0, 9)(twister);
}

struct Triple {
  double a, b, c;
};
static double add_up(int count, ...) {
  va_list list;
  va_start(list, count);
  double sum = va_arg(list, Triple).c;
  while (count--) sum += va_arg(list, double) * va_arg(list, int);
  va_end(list);
  return sum;
}
OCL_KERNEL void variadic(ocl_index i, double *out) {
  out[i] = add_up(2, Triple{1, 2, 3}, 0.5, int(i), 4.0, 2) + std::stoi(std::to_string(i) + "1") + std::ldiv(i, 7).rem;
}

// One is evaluated at the link, one runs on the device, one fills another variable, and the last is the host's alone.
const double root_of_two = std::sqrt(2.0);
const std::vector<int> squares = [] {
  std::vector<int> all;
  for (int k = 0; k < 10; ++k) all.push_back(k * k);
  return all;
}();
static int registered[2];
static const bool is_registered = (registered[1] = squares[3]) != 0;
const std::string home = std::getenv("HOME") ? "somewhere" : "nowhere";

OCL_KERNEL void globals(ocl_index i, double *out) { out[i] = root_of_two + squares[i % 10] + registered[1]; }

static int make_base(int *calls) { return 100 + __atomic_fetch_add(calls, 1, __ATOMIC_RELAXED); }
OCL_KERNEL void local_static(ocl_index i, int *calls, int *out) {
  static const int base = make_base(calls);
  out[i] = base;
}

OCL_KERNEL void failing_static(ocl_index i, int value, int *out) {
  static const int kept = value < 0 ? throw std::invalid_argument("negative") : value;
  out[i] = kept;
}

struct Trouble {
  std::string text;
};
OCL_KERNEL void throws(int which, int *out) {
  const std::vector<int> three(3);
  if (which == 0) *out = three.at(*out + 3);           // at
  if (which == 1) throw std::runtime_error("no luck"); // literal
  if (which == 2) {
    *out = 42;
    std::ostringstream text;
    for (const int value : three) text << value << ' ';
    throw Trouble{"bad " + text.str()}; // stream
  }
  if (which == 3) *out = (*out ? std::optional<int>() : 1).value(); // optional
}
