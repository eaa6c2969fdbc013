// launch-indices MODULE.so INDICES LENGTH FILE: runs as_kernel.c's kernel, and writes the indices' logs to the file.
#include <oclkit/oclkit.hpp>

#include <cstdint>
#include <fstream>
#include <iostream>

int main(int argc, char **argv) try {
  if (argc != 5) throw std::invalid_argument("usage: launch-indices MODULE.so INDICES LENGTH FILE");
  const long indices = std::stol(argv[2]), length = std::stol(argv[3]);
  const oclkit::Module module(argv[1]);
  const oclkit::Device device;
  oclkit::Buffer<std::uint64_t> logs(device, std::vector<std::uint64_t>(indices * length));
  module.launch(device, "each_index", indices, length, logs);
  const std::vector<std::uint64_t> words = logs.read();
  std::ofstream(argv[4], std::ios::binary)
      .write(reinterpret_cast<const char *>(words.data()),
             static_cast<std::streamsize>(words.size() * sizeof words[0]));
} catch (const std::exception &error) {
  std::cerr << error.what() << '\n';
  return 1;
}
