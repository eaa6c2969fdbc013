// usage: fortran-launch MODULE KERNEL N LENGTH
// Launches kernel(n, x) over 1 to n, with `length` doubles that count from 1, and prints them.
#include <oclkit/oclkit.hpp>

#include <cstdio>
#include <numeric>

int main(int argc, char **argv) try {
  if (argc != 5) return 2;
  const int n = std::stoi(argv[3]);
  std::vector<double> values(std::stoi(argv[4]));
  std::iota(values.begin(), values.end(), 1);
  const oclkit::Device device;
  oclkit::Buffer<double> x(device, values);
  oclkit::Module(argv[1]).launch(device, argv[2], n, n, x);
  for (const double value : x.read()) std::printf("%.17g\n", value);
} catch (const oclkit::Error &error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
