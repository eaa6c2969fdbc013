// The workloads with one result for each index. Each size is a multiple of every work-group size that their peers try,
// so that those need no guard.
#include "kernels/builder.hpp"

namespace bench {
namespace {

void triad(Builder &problem) {
  const int n = problem.size(1 << 14, 1 << 25, 1 << 25);
  problem.range(n);
  problem.scalar(3.0);
  problem.input(n, 0.0, 1.0);
  problem.input(n, 0.0, 1.0);
  problem.output<double>(n);
  problem.tolerance = 1e-15;
}

void stencil(Builder &problem) {
  const int n = problem.size(32, 384, 384);
  problem.range(n, n, n);
  problem.margin = 1;
  problem.scalar(n);
  problem.scalar(0.1f);
  problem.input(n * n * n, 0.0f, 1.0f);
  problem.output<float>(n * n * n);
  problem.tolerance = 1e-6;
}

void nbody(Builder &problem) {
  const int n = problem.size(1 << 9, 1 << 13, 1 << 16);
  problem.range(n);
  problem.scalar(n);
  problem.scalar(0.01f);
  problem.input(4 * n, 0.0f, 1.0f);
  problem.group_into_structs(4);
  problem.output<float>(3 * n);
  problem.tolerance = 1e-4;
}

void black_scholes(Builder &problem) {
  const int n = problem.size(1 << 12, 1 << 22, 1 << 24);
  problem.range(n);
  problem.scalar(0.02f);
  problem.scalar(0.3f);
  problem.input(n, 5.0f, 30.0f);
  problem.input(n, 1.0f, 100.0f);
  problem.input(n, 0.25f, 10.0f);
  problem.output<float>(n);
  problem.output<float>(n);
  problem.tolerance = 1e-5;
}

void mandelbrot(Builder &problem) {
  const int n = problem.size(128, 1024, 4096);
  problem.range(n, n);
  problem.scalar(n);
  problem.scalar(2.5f / n);
  problem.scalar(256);
  problem.output<int>(n * n);
  problem.outliers = 0.01;
}

// Rows of 4 to 28 entries, in order, in a band that holds at most 16,384 columns.
void spmv(Builder &problem) {
  const int n = problem.size(1 << 12, 1 << 20, 1 << 21), band = std::min(n, 1 << 14);
  problem.range(n);
  int *start = problem.add<int>(Argument::input, n + 1);
  start[0] = 0;
  for (int row = 0; row < n; ++row) start[row + 1] = start[row] + 4 + static_cast<int>(25 * noise(row, 0));
  const int total = start[n];
  int *column = problem.add<int>(Argument::input, total);
  for (int row = 0; row < n; ++row) {
    const int first = std::clamp(row - band / 2, 0, n - band), step = band / (start[row + 1] - start[row]);
    for (int k = start[row]; k < start[row + 1]; ++k)
      column[k] = first + (k - start[row]) * step + static_cast<int>(step * noise(k, 1));
  }
  problem.input(total, -1.0, 1.0);
  problem.input(n, -1.0, 1.0);
  problem.output<double>(n);
  problem.tolerance = 1e-14;
}

void monte_carlo(Builder &problem) {
  const int n = problem.size(1 << 10, 1 << 16, 1 << 20);
  problem.range(n);
  problem.scalar(2024U);
  problem.scalar(256);
  problem.output<int>(n);
  problem.outliers = 0.002;
}

void histogram(Builder &problem) {
  const int n = problem.size(1 << 14, 1 << 25, 1 << 26);
  problem.range(n);
  problem.reduces = true;
  problem.add<float>(Argument::input, n, [](std::size_t i) { return (noise(i, 0) + noise(i, 1)) / 2; });
  problem.output(256, 0);
}

void saxpy(Builder &problem) {
  const int n = problem.size(1 << 14, 1 << 26, 1 << 26);
  problem.range(n);
  problem.scalar(0.3f);
  problem.input(n, 0.5f, 1.0f);
  problem.output(n, 0.7f);
  problem.tolerance = 1e-6;
}

void dot(Builder &problem) {
  const int n = problem.size(1 << 14, 1 << 26, 1 << 26);
  problem.range(n);
  problem.reduces = problem.two_stages = true;
  problem.input(n, 0.5, 1.0);
  problem.input(n, 0.5, 1.0);
  problem.output(1, 1.0);
  problem.tolerance = 1e-10;
}

} // namespace

Workloads simple_workloads() {
  return {{"triad", triad},
          {"stencil", stencil},
          {"nbody", nbody},
          {"black_scholes", black_scholes},
          {"mandelbrot", mandelbrot},
          {"spmv", spmv},
          {"monte_carlo", monte_carlo},
          {"histogram", histogram},
          {"saxpy", saxpy},
          {"dot", dot}};
}

} // namespace bench
