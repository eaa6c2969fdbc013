// Draws the Mandelbrot set into mandelbrot.ppm, and checks each pixel against the same C on the host.
#include "kernels.hpp"
#include "mandelbrot.h"

#include <cmath>
#include <fstream>
#include <iostream>

static bool write_image(const char *path, const view &picture, const std::vector<int> &steps) {
  std::ofstream file(path, std::ios::binary);
  file << "P6\n" << picture.width << ' ' << picture.height << "\n255\n";
  for (const int count : steps) {
    const double shade = count == picture.limit ? 0 : std::log(count) / std::log(picture.limit);
    for (const double power : {2.0, 1.3, 0.7}) file.put(char(std::lround(255 * std::pow(shade, power))));
  }
  return bool(file.flush());
}

int main() try {
  const view picture{-2.2f, 1.2f, 0.0032f, 1000, 750, 256};

  oclkit::Device device;
  oclkit::Buffer<int> on_device(device, std::size_t(picture.width) * picture.height);
  kernels::mandelbrot(device, {picture.width, picture.height}, picture, on_device);
  const std::vector<int> steps = on_device.read();

  std::vector<int> expected(steps.size());
  for (int y = 0; y < picture.height; ++y)
    for (int x = 0; x < picture.width; ++x) mandelbrot(x, y, picture, expected.data());

  if (!write_image("mandelbrot.ppm", picture, steps)) {
    std::cerr << "cannot write mandelbrot.ppm\n";
    return 1;
  }
  std::cout << "mandelbrot.ppm, drawn on " << device.name() << ": "
            << (steps == expected ? "same as the host" : "DIFFERS from the host") << '\n';
  return steps == expected ? 0 : 1;
} catch (const oclkit::Error &error) {
  std::cerr << error.what() << '\n';
  return 1;
}
