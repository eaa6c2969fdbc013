// A plasma oscillation, by particles in cells. Boost.Compute and CLBlast work on our buffers, between our launches.
#define CL_TARGET_OPENCL_VERSION 120
#include "kernels.hpp"
#include "plasma.h"

#include <boost/compute/algorithm/exclusive_scan.hpp>
#include <boost/compute/algorithm/iota.hpp>
#include <boost/compute/algorithm/sort_by_key.hpp>
#include <clblast.h>
#include <oclkit/mapped.h>

#include <cmath>
#include <iostream>

namespace compute = boost::compute;

int main() try {
  std::vector<double> xs(PARTICLES), vs(PARTICLES);
  for (int i = 0; i < PARTICLES; ++i)
    xs[i] = (i * 40503U % PARTICLES + 0.5) / PARTICLES, vs[i] = 0.01 * std::sin(TWO_PI * xs[i]);

  cl_command_queue raw_queue = oclkit_mapped_queue();
  const oclkit::Device device = oclkit::Device::adopt(raw_queue);
  compute::command_queue queue(raw_queue);
  oclkit::Buffer<double> position(device, xs), velocity(device, vs);
  oclkit::Buffer<unsigned> cell(device, PARTICLES), order(device, PARTICLES), count(device, CELLS),
      first(device, CELLS);
  const compute::buffer cell_memory(cell.raw()), order_memory(order.raw()), count_memory(count.raw()),
      first_memory(first.raw());
  const auto at = compute::make_buffer_iterator<unsigned>;

  double energy = 0, mapped[2 * CELLS];
#pragma omp target data map(alloc : mapped)
  for (int step = 0; step < STEPS; ++step) {
    count.fill(0);
    kernels::locate(device, PARTICLES, position, cell, count);
    compute::iota(at(order_memory, 0), at(order_memory, PARTICLES), 0U, queue);
    compute::sort_by_key(at(cell_memory, 0), at(cell_memory, PARTICLES), at(order_memory, 0), queue);
    compute::exclusive_scan(at(count_memory, 0), at(count_memory, CELLS), at(first_memory, 0), queue);

    auto field = oclkit::Buffer<double>::adopt(device, oclkit_mapped_memory(mapped));
    kernels::deposit(device, CELLS, first, count, order, position, field);
    energy = solve_field(mapped);

    kernels::accelerate(device, PARTICLES, field, position, velocity);
    if (clblast::Axpy(PARTICLES, TIME_STEP, velocity.raw(), 0, 1, position.raw(), 0, 1, &raw_queue) !=
        clblast::StatusCode::kSuccess)
      throw std::runtime_error("CLBlast's Axpy failed");
    kernels::wrap(device, PARTICLES, position);
  }

  release_solver();

  bool same = std::abs(energy / simulate_on_host(xs.data(), vs.data()) - 1) < 1e-9;
  const std::vector<double> got = velocity.read();
  for (int i = 0; i < PARTICLES; ++i) same &= std::abs(got[i] - vs[i]) < 1e-12;
  std::cout << "field energy " << energy << " on " << device.name() << ": "
            << (same ? "same as the host" : "DIFFERS from the host") << '\n';
  return same ? 0 : 1;
} catch (const std::exception &error) {
  std::cerr << error.what() << '\n';
  return 1;
}
