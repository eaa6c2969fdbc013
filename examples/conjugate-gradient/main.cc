// Solves Poisson's equation on a square by conjugate gradients, and checks the result against the same C on the host.
#include "kernels.hpp"

#include <cmath>
#include <iostream>
#include <numeric>

extern "C" {
void multiply(std::ptrdiff_t row, const int *starts, const int *columns, const double *values, const double *p,
              double *q, double *pq);
void descend(std::ptrdiff_t i, const double *rr, const double *pq, const double *p, const double *q, double *x,
             double *r, double *new_rr);
void turn(std::ptrdiff_t i, const double *rr, const double *new_rr, const double *r, double *p);
void next_iteration(double *rr, double *new_rr, double *pq);
}

using Vector = std::vector<double>;

constexpr int side = 150, size = side * side;
constexpr int iterations_between_looks = 25, max_iterations = 5000;
constexpr double tolerance = 1e-11;

struct Matrix {
  std::vector<int> starts{0}, columns;
  Vector values;
};

static Matrix laplacian() {
  Matrix a;
  for (int y = 0; y < side; ++y)
    for (int x = 0; x < side; ++x) {
      for (const auto &[dx, dy] : {std::pair{0, -1}, {-1, 0}, {0, 0}, {1, 0}, {0, 1}}) {
        if (x + dx < 0 || x + dx >= side || y + dy < 0 || y + dy >= side) continue;
        a.columns.push_back((y + dy) * side + x + dx);
        a.values.push_back(dx == 0 && dy == 0 ? 4 : -1);
      }
      a.starts.push_back(int(a.columns.size()));
    }
  return a;
}

static double squared(const Vector &v) { return std::inner_product(v.begin(), v.end(), v.begin(), 0.0); }

static Vector solve(const oclkit::Device &device, const Matrix &a, const Vector &b, int &iterations) {
  const oclkit::Buffer<int> starts(device, a.starts), columns(device, a.columns);
  const oclkit::Buffer<double> values(device, a.values);
  oclkit::Buffer<double> x(device, size), q(device, size), r(device, b), p(device, b);
  // The scalars are buffers of one element, so no launch waits, and nothing crosses to the host in an iteration.
  oclkit::Buffer<double> rr(device, 1, squared(b)), new_rr(device, 1), pq(device, 1);
  const double goal = tolerance * tolerance * squared(b);
  while (rr.read()[0] > goal && iterations < max_iterations)
    for (int k = 0; k < iterations_between_looks; ++k, ++iterations) {
      kernels::multiply(device, size, starts, columns, values, p, q, pq);
      kernels::descend(device, size, rr, pq, p, q, x, r, new_rr);
      kernels::turn(device, size, rr, new_rr, r, p);
      kernels::next_iteration(device, rr, new_rr, pq);
    }
  return x.read();
}

static Vector solve_serially(const Matrix &a, const Vector &b, int iterations) {
  Vector x(size), q(size), r = b, p = b;
  double rr = squared(b), new_rr = 0, pq = 0;
  while (iterations-- > 0) {
    for (int i = 0; i < size; ++i)
      multiply(i, a.starts.data(), a.columns.data(), a.values.data(), p.data(), q.data(), &pq);
    for (int i = 0; i < size; ++i) descend(i, &rr, &pq, p.data(), q.data(), x.data(), r.data(), &new_rr);
    for (int i = 0; i < size; ++i) turn(i, &rr, &new_rr, r.data(), p.data());
    next_iteration(&rr, &new_rr, &pq);
  }
  return x;
}

static bool is_close(const Vector &got, const Vector &wanted) {
  Vector difference(size);
  for (int i = 0; i < size; ++i) difference[i] = got[i] - wanted[i];
  return std::sqrt(squared(difference) / squared(wanted)) < 1e-9;
}

int main() try {
  const Matrix a = laplacian();
  Vector b(size);
  for (int i = 0; i < size; ++i) b[i] = std::sin(0.001 * i * (i % side));

  const oclkit::Device device;
  int iterations = 0;
  const Vector x = solve(device, a, b, iterations);

  Vector ax(size);
  double unused = 0;
  for (int i = 0; i < size; ++i)
    multiply(i, a.starts.data(), a.columns.data(), a.values.data(), x.data(), ax.data(), &unused);
  // The device adds in another order than a serial loop does, so the last digits may differ.
  const bool same = is_close(ax, b) && is_close(x, solve_serially(a, b, iterations));
  std::cout << size << " unknowns after " << iterations << " iterations on " << device.name() << ": "
            << (same ? "same as the host" : "DIFFERS from the host") << '\n';
  return same ? 0 : 1;
} catch (const oclkit::Error &error) {
  std::cerr << error.what() << '\n';
  return 1;
}
