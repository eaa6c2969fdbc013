// A column of water collapses in a basin. The result is checked against the same C on the host.
#include "kernels.hpp"

extern "C" {
#include "water.h"
}

#include <cmath>
#include <iostream>

constexpr int nx = 160, ny = 90;
constexpr double duration = 12;

static int at(int x, int y) { return y * (nx + 2) + x; }

static int run(const oclkit::Device &device, std::vector<cell> &cells) {
  kernels::set_gravity(device, gravity);
  kernels::set_spacing(device, spacing);
  oclkit::Buffer<cell> grid(device, cells), next(device, cells.size());
  const oclkit::Range interior = oclkit::between({1, 1}, {nx + 1, ny + 1});
  int steps = 0;
  for (double left = duration; left > 0; ++steps) {
    double dt = left; // the minimum includes what the variable holds
    kernels::fill_halo(device, oclkit::between(1, std::max(nx, ny) + 1), nx, ny, grid);
    kernels::limit_step(device, interior, nx, ny, grid, dt);
    kernels::advance(device, interior, nx, ny, dt, grid, next);
    std::swap(grid, next);
    left -= dt;
  }
  grid.read(cells);
  return steps;
}

int main() try {
  gravity = 9.81;
  spacing = 0.5;
  std::vector<cell> cells(at(0, ny + 2));
  double volume = 0;
  for (int y = 1; y <= ny; ++y)
    for (int x = 1; x <= nx; ++x) volume += cells[at(x, y)].h = std::hypot(x - 50, y - 30) < 15 ? 3 : 1;
  std::vector<cell> expected = cells;

  const oclkit::Device device;
  const int steps = run(device, cells);

  // A minimum does not depend on the order of the indices, so every bit must agree.
  bool same = steps == run_serially(nx, ny, expected.data(), duration);
  for (int y = 1; y <= ny; ++y)
    for (int x = 1; x <= nx; ++x) {
      const cell &a = cells[at(x, y)], &b = expected[at(x, y)];
      same = same && a.h == b.h && a.hu == b.hu && a.hv == b.hv;
      volume -= a.h;
    }
  same = same && std::abs(volume) < 1e-6; // the walls let no water out
  std::cout << nx << " by " << ny << " cells after " << steps << " steps on " << device.name() << ": "
            << (same ? "same as the host" : "DIFFERS from the host") << '\n';
  return same ? 0 : 1;
} catch (const oclkit::Error &error) {
  std::cerr << error.what() << '\n';
  return 1;
}
