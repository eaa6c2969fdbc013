// The worker that times loops over a struct of pointers. Each struct has only pointers, of which the last is written.
#include "common/library.hpp"
#include "peers/cuda_library.h"
#include "pointers/loops.h"

#include <oclkit/oclkit.hpp>

#include <cmath>
#include <random>

namespace {

using oclkit::RawBuffer;

struct Array {
  oclkit::Element element;
  std::vector<char> bytes;
};

struct Loop {
  std::size_t count = 0;
  std::vector<Array> arrays;
  std::vector<double> expected;

  template <class Type, class Make> const Type *add(std::size_t length, Make make) {
    arrays.push_back({oclkit::element_of<Type>(), std::vector<char>(length * sizeof(Type))});
    auto *values = reinterpret_cast<Type *>(arrays.back().bytes.data());
    for (std::size_t i = 0; i < length; ++i) values[i] = static_cast<Type>(make(i));
    return values;
  }

  /// Adds the array of results, and computes them on the host.
  template <class Struct, class... Inputs> void solve(void (*body)(long, Struct), Inputs... inputs) {
    add<double>(count, [](std::size_t) { return 0; });
    expected.resize(count);
    for (std::size_t i = 0; i < count; ++i) body(static_cast<long>(i), {inputs..., expected.data()});
  }

  void verify(const std::vector<double> &results) const {
    for (std::size_t i = 0; i < count; ++i)
      if (!(std::abs(results[i] - expected[i]) <= 1e-12 * expected[i]))
        throw std::runtime_error("element " + std::to_string(i) + " differs from the host's");
  }
};

Loop make_loop(const std::string &name, bool on_cpu) {
  std::mt19937 generator(1);
  const auto uniform = [&](std::size_t) { return static_cast<double>(generator()) / 4294967296.0; };
  Loop loop;
  loop.count = bench::quick() ? 1024 : (name == "flux" ? 1 << 25 : 1 << 21) >> (on_cpu ? 4 : 0);
  const std::size_t count = loop.count;
  if (name == "sparse") {
    constexpr std::size_t width = 16;
    const int *start = loop.add<int>(count + 1, [](std::size_t row) { return row * width; });
    const int *column =
        loop.add<int>(count * width, [&](std::size_t k) { return (k / width + generator() % 512) % count; });
    const double *value = loop.add<double>(count * width, uniform), *x = loop.add<double>(count, uniform);
    loop.solve(sparse_row, start, column, value, x);
  } else if (name == "flux") {
    const double *density = loop.add<double>(count, uniform), *velocity = loop.add<double>(count, uniform);
    loop.solve(flux_cell, density, velocity);
  } else {
    constexpr std::size_t nuclides = 64, ingredients = std::size_t{MATERIALS} * INGREDIENTS;
    const int *nuclide = loop.add<int>(ingredients, [&](std::size_t) { return generator() % nuclides; });
    const double *density = loop.add<double>(ingredients, uniform);
    const double *energy = loop.add<double>(
        nuclides * POINTS, [&](std::size_t k) { return (static_cast<double>(k % POINTS) + uniform(k)) / POINTS; });
    const double *cross_section = loop.add<double>(nuclides * POINTS, uniform);
    loop.solve(lookup_neutron, nuclide, density, energy, cross_section);
  }
  return loop;
}

double least_seconds() { return bench::quick() ? 0.001 : 0.03; }

bench::Trial with_oclkit(const oclkit::Device &device, const Loop &loop, const oclkit::Kernel &kernel, bool separate) {
  const auto buffers = std::make_shared<std::vector<RawBuffer>>();
  const auto addresses = std::make_shared<std::vector<void *>>();
  for (const Array &array : loop.arrays)
    buffers->emplace_back(device, array.element, array.bytes.size() / array.element.size, array.bytes.data());
  std::vector<oclkit::Argument> arguments;
  for (RawBuffer &buffer : *buffers)
    separate ? arguments.push_back(oclkit::make_argument(buffer)) : addresses->push_back(buffer.address());
  if (!separate)
    arguments.push_back({oclkit::Argument::value,
                         {oclkit::Element::record, addresses->size() * sizeof(void *)},
                         false,
                         addresses->data()});
  const auto launch = [device, kernel, arguments, buffers, addresses, count = loop.count] {
    kernel.launch(device, count, arguments.data(), arguments.size());
  };
  launch();
  std::vector<double> results(loop.count);
  buffers->back().read(results.data(), loop.count);
  loop.verify(results);
  return {bench::launch_timer(launch, [device] { device.finish(); }, least_seconds()), kernel.image(device)};
}

bench::Trial with_cuda(const oclkit::Device &device, const Loop &loop, const std::string &name) {
  const BenchCuda *cuda = bench::find_symbol<const BenchCuda *>("./cuda-pointers.so", "bench_cuda");
  if (const char *error = cuda->open(device.name().c_str())) throw bench::Missing(error);
  const auto check = [](const char *error) {
    if (error) throw std::runtime_error(error);
  };
  const std::shared_ptr<std::vector<void *>> addresses(new std::vector<void *>, [cuda](std::vector<void *> *all) {
    for (void *address : *all) cuda->release(address);
    delete all;
  });
  for (const Array &array : loop.arrays) {
    check(cuda->allocate(&addresses->emplace_back(), array.bytes.size()));
    check(cuda->copy(addresses->back(), array.bytes.data(), array.bytes.size()));
  }
  bench::Trial best;
  double least = HUGE_VAL;
  for (const std::size_t block : {64, 128, 256, 512, 1024}) {
    const auto launch = [=, count = loop.count] {
      const std::size_t groups[3] = {count / block, 1, 1}, local[3] = {block, 1, 1};
      void *argument = addresses->data();
      check(cuda->launch(name.c_str(), groups, local, &argument));
    };
    bench::Trial trial{bench::launch_timer(
                           launch, [=] { check(cuda->finish()); }, least_seconds()),
                       "blocks of " + std::to_string(block)};
    if (const double time = trial.measure(); time < least) least = time, best = trial;
  }
  std::vector<double> results(loop.count);
  check(cuda->copy(results.data(), addresses->back(), loop.count * sizeof(double)));
  loop.verify(results);
  return best;
}

} // namespace

int main() try {
  const oclkit::Device device;
  std::string current;
  Loop loop;
  // A case is "struct-LOOP". A contender is "cuda", or "struct" or "separate", perhaps after "portable-".
  return bench::serve([&](const std::string &title, const std::string &contender) {
    const std::string name = title.substr(title.find('-') + 1);
    if (name != current) loop = make_loop(name, device.type() == "cpu");
    current = name;
    if (contender == "cuda") return with_cuda(device, loop, name);
    const auto mentions = [&](const char *word) { return contender.find(word) != std::string::npos; };
    const oclkit::Module module(mentions("portable") ? "modules/pointers-portable.so" : "modules/pointers.so");
    const bool separate = mentions("separate");
    return with_oclkit(device, loop, module.kernel(separate ? name + "_separate" : name), separate);
  });
} catch (const std::exception &error) {
  std::cerr << error.what() << '\n';
  return 1;
}
