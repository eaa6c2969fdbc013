// Looks up neutrons' cross sections through a struct of pointers, and checks the tally against the same C on the host.
#include "kernels.hpp"
#include "reactor.h"

#include <iostream>
#include <random>

extern "C" void collide(std::ptrdiff_t neutron, reactor tables, long *tally);

/// Made-up data for 60 nuclides in four materials.
struct Model {
  std::vector<std::vector<point>> grids;
  std::vector<double> volume_below{0.3, 0.4, 0.9, 1}, density;
  std::vector<int> first{0, 34, 39, 43, 64}, ingredient;

  Model() {
    std::mt19937 generator(1);
    std::uniform_real_distribution<double> uniform;
    for (int points = 500; grids.size() < 60; points += 37) {
      std::vector<point> &grid = grids.emplace_back();
      for (int k = 0; k < points; ++k) {
        const double step = k / (points - 1.0);
        grid.push_back({step * step, {4 * uniform(generator), 2 * uniform(generator), uniform(generator)}});
      }
    }
    for (int k = 0; k < first.back(); ++k) {
      ingredient.push_back(static_cast<int>(generator() % grids.size()));
      density.push_back(uniform(generator));
    }
  }

  /// `place` puts a vector where the code will run, and returns a pointer to it there.
  template <class Place> reactor tables(Place place) {
    nuclides_.clear();
    for (const std::vector<point> &grid : grids) nuclides_.push_back({static_cast<int>(grid.size()), place(grid)});
    return {static_cast<int>(volume_below.size()),
            place(volume_below),
            place(first),
            place(ingredient),
            place(density),
            place(nuclides_)};
  }

private:
  std::vector<nuclide> nuclides_;
};

int main() try {
  const long neutrons = 100000;
  Model model;

  long expected[REACTIONS] = {};
  const reactor on_host = model.tables([](const auto &values) { return values.data(); });
  for (long neutron = 0; neutron < neutrons; ++neutron) collide(neutron, on_host, expected);

  oclkit::Device device;
  std::vector<oclkit::RawBuffer> buffers; // an address holds for as long as its buffer lives
  const reactor on_device = model.tables([&](const auto &values) {
    const oclkit::Buffer buffer(device, values);
    buffers.push_back(buffer);
    return buffer.address();
  });
  long tally[REACTIONS] = {};
  kernels::collide(device, neutrons, on_device, tally);

  const bool same = std::equal(tally, tally + REACTIONS, expected);
  std::cout << tally[SCATTERING] << " neutrons scattered, " << tally[CAPTURE] << " were captured and " << tally[FISSION]
            << " caused fission on " << device.name() << ": " << (same ? "same as the host" : "DIFFERS from the host")
            << '\n';
  return same ? 0 : 1;
} catch (const oclkit::Error &error) {
  std::cerr << error.what() << '\n';
  return 1;
}
