// The worker for large C libraries. A case is a library's name, and a contender is `build MODULE` or `run MODULE`.
#include "common/worker.hpp"

#include <oclkit/kernel.h>
#include <oclkit/oclkit.hpp>

#include <cstdint>
#include <dlfcn.h>
#include <fstream>
#include <iterator>
#include <random>

#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb/stb_image_write.h>

namespace bench {
namespace {

/// Index i reads the bytes of `data` from begin[i] up to end[i].
struct Inputs {
  std::vector<unsigned char> data;
  std::vector<int> begin, end;

  int size() const { return static_cast<int>(data.size()); }
  void add(int first, int last) {
    begin.push_back(first);
    end.push_back(last);
  }
};

Inputs pictures(int count) {
  constexpr int side = 32, channels = 3;
  Inputs inputs;
  const auto append = [](void *data, void *bytes, int size) {
    std::copy_n(static_cast<unsigned char *>(bytes), size,
                std::back_inserter(*static_cast<std::vector<unsigned char> *>(data)));
  };
  std::minstd_rand random;
  std::vector<unsigned char> pixels(std::size_t{side} * side * channels);
  for (int i = 0; i < count; ++i) {
    for (std::size_t k = 0; k < pixels.size(); ++k) pixels[k] = k / channels % side * (k % channels + 1) + random() % 8;
    const int first = inputs.size(), format = 4 * i / count;
    if (format == 0) stbi_write_png_to_func(append, &inputs.data, side, side, channels, pixels.data(), 0);
    if (format == 1) stbi_write_jpg_to_func(append, &inputs.data, side, side, channels, pixels.data(), 90);
    if (format == 2) stbi_write_bmp_to_func(append, &inputs.data, side, side, channels, pixels.data());
    if (format == 3) stbi_write_tga_to_func(append, &inputs.data, side, side, channels, pixels.data());
    inputs.add(first, inputs.size());
  }
  return inputs;
}

Inputs letters(int count) {
  std::ifstream font("libraries/font.ttf", std::ios::binary);
  if (!font) throw Missing("DejaVu's fonts were not installed when the benchmark was built");
  Inputs inputs;
  inputs.data.assign(std::istreambuf_iterator<char>(font), {});
  for (int i = 0; i < count; ++i) inputs.add(0, inputs.size());
  return inputs;
}

/// XXH3 has other code for each of several ranges of lengths.
Inputs keys(int count) {
  Inputs inputs;
  std::minstd_rand random;
  for (int i = 0; i < count; ++i) {
    const int first = inputs.size();
    std::generate_n(std::back_inserter(inputs.data), random() % (4U << 10 * i / count), std::ref(random));
    inputs.add(first, inputs.size());
  }
  return inputs;
}

Inputs inputs_of(const std::string &library) {
  if (library == "xxhash") return keys(quick() ? 200 : 50000);
  return (library == "stb_image" ? pictures : letters)(quick() ? 8 : 512);
}

std::vector<std::uint64_t> results_of_gcc(const std::string &library, const Inputs &inputs) {
  void *reference = dlopen(("./libraries/" + library + "-gcc.so").c_str(), RTLD_NOW);
  if (!reference) throw std::runtime_error(dlerror());
  using Digest = void(ocl_index, const unsigned char *, const int *, const int *, std::uint64_t *);
  auto *digest = reinterpret_cast<Digest *>(dlsym(reference, "digest"));
  std::vector<std::uint64_t> results(inputs.begin.size());
  for (std::size_t i = 0; i < results.size(); ++i)
    digest(static_cast<ocl_index>(i), inputs.data.data(), inputs.begin.data(), inputs.end.data(), results.data());
  if (std::count(results.begin(), results.end(), 0) != 0) throw std::runtime_error("the library refused an input");
  return results;
}

Trial prepare(const std::string &library, const std::string &contender) {
  const std::string path = contender.substr(contender.find(' ') + 1);
  if (!std::ifstream(path)) throw Missing(path + " was not built");
  const Inputs inputs = inputs_of(library);
  const oclkit::Device device;
  const oclkit::Module module(path);
  const oclkit::Buffer<unsigned char> data(device, inputs.data);
  const oclkit::Buffer<int> begin(device, inputs.begin), end(device, inputs.end);
  oclkit::Buffer<std::uint64_t> results(device, begin.size());
  const std::function<void()> launch = [=]() mutable {
    module.launch(device, "digest", begin.size(), data, begin, end, results);
  };
  const auto finish = [device] { device.finish(); };
  const double first = seconds([&] {
    launch();
    finish();
  });
  if (results.read() != results_of_gcc(library, inputs)) throw std::runtime_error("the results differ from gcc's");
  const std::string image = module.kernel("digest").image(device);
  if (contender == "build " + path) return {[first] { return first; }, image};
  return {launch_timer(launch, finish, quick() ? 0.001 : 0.05), image};
}

} // namespace
} // namespace bench

int main() { return bench::serve(bench::prepare); }
