// Runs the stored module by name, and then each shared module on the command line.
#include <oclkit/oclkit.hpp>

#include <iostream>

extern "C" const struct oclkit_module oclkit_module_stored;

struct knob {
  char tag;
  double gain;
};

static void use(const oclkit::Module &module) {
  const oclkit::Device device;
  oclkit::Buffer<int> grid(device, {1, 2, 3, 4, 5, 6, 7, 8, 9});
  module.launch(device, "shift", 9, grid);
  module.set(device, "offset", module.get<int>(device, "offset") / 10);
  double total = 0.25;
  int lows[2] = {1000, 1000};
  module.launch(device, "measure", oclkit::between({1, 1}, {3, 3}), knob{'k', 2}, 3, grid, total, lows);
  std::cout << total << ' ' << lows[0] << ' ' << lows[1] << std::endl;
  module.launch(device, "greet", {}, 7);
  device.finish();
  try {
    module.launch(device, "measure", {1, 1}, knob{'?', 2}, 3, grid, total, lows);
  } catch (const oclkit::Fault &fault) {
    std::cout << (fault.kind() == oclkit::Fault::Kind::assertion ? "asserted" : fault.what()) << std::endl;
  }
}

int main(int count, char **arguments) {
  use(oclkit::Module(oclkit_module_stored));
  for (int i = 1; i < count; ++i) use(oclkit::Module(arguments[i]));
}
