// Launches each kernel of a module several times over ranges of many sizes, and names those whose bits change.
#include <oclkit/oclkit.hpp>

#include <iostream>

int main(int, char **argv) {
  const oclkit::Device device;
  const oclkit::Module module(argv[1]);
  std::vector<float> values(1000);
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = 0.1F + static_cast<float>(i * 37 % 101) / 97;
  const oclkit::Buffer<float> in(device, values);
  for (const std::string &name : module.kernel_names()) {
    std::cout << name;
    for (int count = 2; count < 700; count += 1 + count / 16) {
      oclkit::Buffer<float> out(device, count);
      module.launch(device, name, count, 9, in, out);
      const std::vector<float> first = out.read();
      for (int again = 0; again < 5; ++again) module.launch(device, name, count, 9, in, out);
      if (out.read() != first) std::cout << " changes over " << count;
    }
    std::cout << '\n';
  }
}
