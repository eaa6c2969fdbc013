// The textbook loops on which the compiler is tuned. The sides of their arrays are multiples of four, which the peers
// rely on.
#include "kernels/builder.hpp"

namespace bench {
namespace {

void matvec(Builder &problem) {
  const int rows = problem.size(76, 4000, 8000), columns = problem.size(1100, 4096, 8192);
  problem.range(rows);
  problem.scalar(columns);
  problem.input(rows * columns, -1.0f, 1.0f);
  problem.input(columns, -1.0f, 1.0f);
  problem.output<float>(rows);
  problem.tolerance = 2e-5;
}

void softmax(Builder &problem) {
  const int rows = problem.size(76, 2048, 8192), columns = problem.size(1100, 4000, 4000);
  problem.range(rows);
  problem.scalar(columns);
  problem.input(rows * columns, -3.0f, 3.0f);
  problem.output<float>(rows * columns);
  problem.tolerance = 2e-5;
  problem.calls_libm = true;
}

void matmul(Builder &problem) {
  const int n = problem.size(140, 1000, 2048);
  problem.range(n, n);
  problem.scalar(n);
  problem.input(n * n, -1.0f, 1.0f);
  problem.input(n * n, -1.0f, 1.0f);
  problem.output<float>(n * n);
  problem.tolerance = 2e-5;
}

void transpose(Builder &problem) {
  const int rows = problem.size(100, 3000, 5000), columns = problem.size(140, 4096, 8192);
  problem.range(columns, rows);
  problem.scalar(rows);
  problem.scalar(columns);
  problem.input(rows * columns, 0.0f, 1.0f);
  problem.output<float>(rows * columns);
}

void particles(Builder &problem) {
  const int n = problem.size(1004, 2'000'000, 5'000'000);
  problem.range(n);
  problem.scalar(0.01f);
  problem.scalar(2.0f);
  problem.add<float>(Argument::output, 8 * n, [](std::size_t i) { return noise(i, 0) + (i % 8 < 6 ? -0.5f : 0.5f); });
  problem.group_into_structs(8);
  problem.tolerance = 1e-6;
}

void small_step(Builder &problem) {
  const int n = problem.size(64, 256, 256);
  problem.range(n, n);
  problem.margin = 1;
  problem.swaps = true;
  problem.scalar(n);
  problem.scalar(0.2f);
  for (int grid = 0; grid < 2; ++grid)
    problem.add<float>(Argument::output, n * n, [](std::size_t i) { return noise(i, 0); });
  problem.tolerance = 2e-6;
}

void convolution(Builder &problem) {
  const int width = problem.size(300, 4000, 6000), height = problem.size(44, 3000, 4000);
  problem.range(width, height);
  problem.scalar(width);
  problem.scalar(height);
  problem.input(25, 0.0f, 0.08f);
  problem.input(width * height, 0.0f, 1.0f);
  problem.output<float>(width * height);
  problem.tolerance = 2e-6;
}

void tridiagonal(Builder &problem) {
  const int n = problem.size(13, 60, 60), columns = problem.size(300, 30'000, 120'000);
  problem.range(columns);
  problem.scalar(n);
  problem.scalar(columns);
  problem.input(n * columns, -1.0, -0.5);
  problem.input(n * columns, 2.5, 3.0);
  problem.input(n * columns, -1.0, -0.5);
  problem.input(n * columns, 0.0, 1.0);
  problem.output<double>(n * columns);
  problem.output<double>(n * columns);
  problem.tolerance = 1e-14;
}

// A fluid near rest, around one disc in each square of 100 x 100 cells.
void lattice_boltzmann(Builder &problem) {
  const int nx = problem.size(140, 1024, 2048), ny = problem.size(44, 1000, 2000), cells = nx * ny;
  problem.range(nx, ny);
  problem.scalar(nx);
  problem.scalar(ny);
  problem.scalar(1.7f);
  problem.add<int>(Argument::input, cells, [=](int i) {
    const int dx = i % nx % 100 - 30, dy = i / nx % 100 - 30;
    return dx * dx + dy * dy < 12 * 12;
  });
  problem.add<float>(Argument::input, 9 * cells, [=](int i) {
    return (0.9f + 0.2f * noise(i, 0)) / (i < cells ? 2.25f : i < 5 * cells ? 9 : 36);
  });
  problem.output<float>(9 * cells);
  problem.tolerance = 4e-6;
}

/// Lists the atoms within `reach` of atom `i`, which lie up to two sites away on a cubic lattice. Returns their number.
int list_neighbours(int i, int side, const float *position, float reach, int capacity, int *list) {
  const int x = i % side, y = i / side % side, z = i / side / side;
  const int left = std::max(x - 2, 0), right = std::min(x + 3, side);
  int count = 0;
  for (int other_z = std::max(z - 2, 0); other_z < std::min(z + 3, side); ++other_z)
    for (int other_y = std::max(y - 2, 0); other_y < std::min(y + 3, side); ++other_y)
      for (int other_x = left; other_x < right; ++other_x) {
        const int j = (other_z * side + other_y) * side + other_x;
        const float *own = position + 3 * i, *other = position + 3 * j;
        const float dx = own[0] - other[0], dy = own[1] - other[1], dz = own[2] - other[2];
        if (j != i && dx * dx + dy * dy + dz * dz < reach * reach && count < capacity) list[count++] = j;
      }
  std::fill(list + count, list + capacity, 0);
  return count;
}

// Atoms near the sites of a cubic lattice. A list has about 75 of them, of which about 50 are within the cutoff.
void neighbour_forces(Builder &problem) {
  const int side = problem.size(7, 50, 80), n = side * side * side, capacity = 100;
  const float cutoff = 2.5f, skin = 0.3f;
  problem.range(n);
  problem.scalar(capacity);
  problem.scalar(cutoff);
  int *count = problem.add<int>(Argument::input, n), *lists = problem.add<int>(Argument::input, n * capacity);
  const float *position = problem.add<float>(Argument::input, 3 * n, [=](int i) {
    const int site = i / 3 / (i % 3 == 0 ? 1 : i % 3 == 1 ? side : side * side) % side;
    return 1.1f * site + 0.2f * noise(i, 0);
  });
  in_parallel(n, [=](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i)
      count[i] = list_neighbours(i, side, position, cutoff + skin, capacity, lists + i * capacity);
  });
  problem.output<float>(3 * n);
  problem.tolerance = 1e-5;
  // Rounding decides whether a pair at the very cutoff counts.
  problem.outliers = 1e-4;
}

} // namespace

Workloads textbook_workloads() {
  return {{"matvec", matvec},
          {"softmax", softmax},
          {"matmul", matmul},
          {"transpose", transpose},
          {"particles", particles},
          {"small_step", small_step},
          {"convolution", convolution},
          {"tridiagonal", tridiagonal},
          {"lattice_boltzmann", lattice_boltzmann},
          {"neighbour_forces", neighbour_forces}};
}

} // namespace bench
