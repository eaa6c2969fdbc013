#include "kernels.hpp"

#include <cstdio>

int main() {
  const oclkit::Device device;
  oclkit::Buffer<double> table(device, {1, 2, 3, 4, 5, 6}), x(device, 6);
  const oclkit::Buffer<int> picks(device, {2, 0, 1});
  kernels::set_table(device, table.shaped({3, 2}), {0, 0});
  kernels::set_picks(device, picks, {1});
  kernels::fill(device, 3);
  kernels::look_up(device, 3, x.section({{6, 1, -2}}));
  for (const double value : x.read()) std::printf("%g ", value);
}
