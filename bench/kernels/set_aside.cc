// The textbook loops on which the compiler is not tuned. The sides of their arrays are multiples of four too.
#include "kernels/builder.hpp"

#include <numeric>
#include <random>

namespace bench {
namespace {

void distances(Builder &problem) {
  const int n = problem.size(140, 2000, 6000), features = problem.size(20, 100, 100);
  problem.range(n, n);
  problem.scalar(n);
  problem.scalar(features);
  problem.input(n * features, 0.0f, 1.0f);
  problem.input(n * features, 0.0f, 1.0f);
  problem.output<float>(n * n);
  problem.tolerance = 4e-6;
}

void row_variance(Builder &problem) {
  const int rows = problem.size(76, 6000, 20'000), columns = problem.size(300, 1500, 1500);
  problem.range(rows);
  problem.scalar(columns);
  problem.input(rows * columns, 0.1, 0.8);
  problem.output<double>(rows);
  problem.output<double>(rows);
  problem.tolerance = 1e-13;
}

/// 0 up to `count`, shuffled within windows, which leaves as much locality as a mesh generator's numbering has.
std::vector<int> local_shuffle(int count, int window) {
  std::vector<int> order(window), all(count);
  std::iota(order.begin(), order.end(), 0);
  std::shuffle(order.begin(), order.end(), std::mt19937());
  in_parallel(count, [&](int begin, int end) {
    for (int i = begin; i < end; ++i) all[i] = i < count - count % window ? i - i % window + order[i % window] : i;
  });
  return all;
}

// Each cube of a distorted grid is cut into six tetrahedra, one for each path along its edges to the far corner.
void mesh_gather(Builder &problem) {
  const int side = problem.size(7, 64, 96), cubes = side - 1;
  const int node_count = side * side * side, cells = 6 * cubes * cubes * cubes, step[3] = {1, side, side * side};
  const std::vector<int> number = local_shuffle(node_count, 256), place = local_shuffle(cells, 1024);
  problem.range(cells);
  problem.add<int>(Argument::input, 4 * cells, [&](int i) {
    const int cube = place[i / 4] / 6, path = place[i / 4] % 6;
    int node = cube % cubes * step[0] + cube / cubes % cubes * step[1] + cube / cubes / cubes * step[2];
    for (int k = 0; k < i % 4; ++k) node += step[(path + k * (1 + path / 3)) % 3];
    return number[node];
  });
  double *position = problem.add<double>(Argument::input, 3 * node_count);
  in_parallel(node_count, [&](int begin, int end) {
    for (int node = begin; node < end; ++node)
      for (int d = 0; d < 3; ++d) position[3 * number[node] + d] = node / step[d] % side + 0.2 * noise(node, 4 + d);
  });
  problem.input(node_count, 0.0, 1.0);
  problem.output<double>(3 * cells, -100);
  problem.tolerance = 1e-13;
}

void table_search(Builder &problem) {
  const int n = problem.size(3004, 2'000'000, 20'000'000), size = problem.size(300, 10'000, 10'000);
  problem.range(n);
  problem.scalar(size);
  problem.add<float>(Argument::input, size, [](int i) { return i + 0.9f * noise(i, 0); });
  problem.input(size, 0.0f, 1.0f);
  problem.input(n, 1.0f, size - 1.0f);
  problem.output<float>(n);
  problem.tolerance = 1e-6;
}

void fir(Builder &problem) {
  const int n = problem.size(5004, 4'000'000, 20'000'000), taps = problem.size(21, 101, 101);
  problem.range(n);
  problem.scalar(taps);
  problem.input(taps, -0.1f, 0.1f);
  problem.input(n + taps - 1, -1.0f, 1.0f);
  problem.output<float>(n, -100);
  problem.tolerance = 4e-6;
}

} // namespace

Workloads set_aside_workloads() {
  return {{"distances", distances},
          {"row_variance", row_variance},
          {"mesh_gather", mesh_gather},
          {"table_search", table_search},
          {"fir", fir}};
}

} // namespace bench
