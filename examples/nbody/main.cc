// Moves a cloud of bodies under gravity, and checks the result against the same C on the host.
#include "kernels.hpp"

extern "C" {
#include "gravity.h"
void advance(std::ptrdiff_t i, int count, float dt, const body *before, body *after);
}

#include <algorithm>
#include <iostream>
#include <random>

static std::vector<body> spinning_cloud(int count) {
  std::mt19937 generator(1);
  std::uniform_real_distribution<float> coordinate(-1, 1);
  std::vector<body> bodies(count);
  for (body &b : bodies) {
    b.position = {coordinate(generator), coordinate(generator), coordinate(generator)};
    b.velocity = {-b.position.y / 2, b.position.x / 2, 0};
    b.mass = 1.0f / float(count);
  }
  return bodies;
}

static bool same_place(const body &a, const body &b) {
  return a.position.x == b.position.x && a.position.y == b.position.y && a.position.z == b.position.z;
}

int main() try {
  const int count = 1000, steps = 10;
  const float dt = 0.01f;
  std::vector<body> expected = spinning_cloud(count), scratch(count);

  oclkit::Device device;
  oclkit::Buffer<body> before(device, expected), after(device, count);
  for (int step = 0; step < steps; ++step) {
    kernels::advance(device, count, count, dt, before, after);
    std::swap(before, after);
  }

  for (int step = 0; step < steps; ++step) {
    for (int i = 0; i < count; ++i) advance(i, count, dt, expected.data(), scratch.data());
    std::swap(expected, scratch);
  }

  const std::vector<body> bodies = before.read();
  const bool same = std::equal(bodies.begin(), bodies.end(), expected.begin(), same_place);
  std::cout << count << " bodies after " << steps << " steps on " << device.name() << ": "
            << (same ? "same as the host" : "DIFFERS from the host") << '\n';
  return same ? 0 : 1;
} catch (const oclkit::Error &error) {
  std::cerr << error.what() << '\n';
  return 1;
}
