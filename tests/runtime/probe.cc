// Small scenarios that need a process of their own. The Python tests beside this file run them and judge the output.
#include "devices/choose.hpp"
#include "handmade.hpp"
#include "launch/enqueue.hpp"
#include "launch/program.hpp"
#include "memory/transfer.hpp"
#include "process/files.hpp"
#include "programs/build.hpp"
#include "queues/wait.hpp"

#include <oclkit/oclkit.hpp>

#include <cstdio>
#include <map>
#include <numeric>
#include <sys/wait.h>
#include <unistd.h>

namespace {

using namespace oclkit;
using Words = std::vector<std::string>;

// key=value for each member of the request.
void choose(const Words &words) {
  core::DeviceRequest request;
  for (const std::string &word : words) {
    const std::string key = word.substr(0, word.find('=')), value = word.substr(key.size() + 1);
    if (key == "selector") request.selector = value;
    if (key == "type") request.type = value == "gpu" ? CL_DEVICE_TYPE_GPU : CL_DEVICE_TYPE_ACCELERATOR;
    if (key == "platform_name") request.platform_name = value;
    if (key == "device_name") request.device_name = value;
    if (key == "platform_index") request.platform_index = std::stoi(value);
    if (key == "device_index") request.device_index = std::stoi(value);
  }
  std::puts(core::choose_device(request).label().c_str());
}

// As a compatibility layer does: OPTIONS FILE..., with a kernel `k` that takes four ints.
void layer(const Words &words) {
  const core::Queue queue(core::choose_device());
  core::Recipe recipe{{}, words.at(0), {}};
  for (std::size_t i = 1; i < words.size(); ++i) recipe.inputs.push_back(core::Input::file(words[i]));
  const auto kernel = core::Program(queue.context()->get(), queue.device().id, recipe).kernel("k");
  int values[4] = {};
  const std::size_t count = std::size(values);
  const auto buffer = core::create_buffer(queue.context()->get(), CL_MEM_READ_WRITE, sizeof values);
  cl_mem memory = buffer.get();
  core::write_buffer(queue.get(), memory, true, 0, sizeof values, values);
  core::set_argument(kernel.get(), 0, sizeof(cl_mem), &memory);
  core::enqueue_kernel(queue.get(), kernel.get(), {1, nullptr, &count, nullptr});
  core::read_buffer(queue.get(), memory, true, 0, sizeof values, values);
  std::printf("%d %d %d %d\n", values[0], values[1], values[2], values[3]);
}

void run_k(const Device &device, const Module &module) {
  Buffer<int> buffer(device, 4);
  module.launch(device, "k", 4, buffer);
  const std::vector<int> values = buffer.read();
  std::printf("%d %d %d %d\n", values[0], values[1], values[2], values[3]);
}

// Files and flags, with the same kernel.
void compile(const Words &words) {
  std::vector<Source> sources;
  Words flags;
  for (const std::string &word : words)
    if (word[0] == '-' || word[0] == '@')
      flags.push_back(word);
    else
      sources.push_back(Source::file(word));
  const Device device;
  run_k(device, Module::compile(device, sources, flags));
}

// Each module in turn is copied to one path and loaded from there, while the earlier ones stay loaded.
void load(const Words &words) {
  const Device device;
  std::vector<Module> modules;
  for (const std::string &path : words) {
    core::write_file("loaded.so", core::read_file(path));
    run_k(device, modules.emplace_back("loaded.so"));
  }
  run_k(device, modules.front());
}

// Opens the device, launches and closes everything, twice.
void reopen(const Words &words) {
  compile(words);
  compile(words);
}

// Prints the binary of FILE that the mock's program was made from, so that a wrong or partial entry shows.
void binary(const Words &words) {
  const core::Queue queue(core::choose_device());
  const core::Program program(queue.context()->get(), queue.device().id, {{core::Input::file(words.at(0))}, "", {}});
  std::fputs(core::program_binary(program.get(), queue.device().id).c_str(), stdout);
}

// Sizes in bytes; each is allocated and freed.
void allocate(const Words &words) {
  const Device device;
  for (const std::string &size : words) Buffer<char>::uninitialized(device, std::stoull(size));
}

void round_trip(const Words &words) {
  std::vector<unsigned> values(std::stoull(words.at(0)));
  std::iota(values.begin(), values.end(), 7U);
  const Device device;
  Buffer<unsigned> buffer(device, values.size() + 3);
  buffer.write(values, 3);
  values.insert(values.begin(), 3, 0);
  std::puts(buffer.read() == values ? "same" : "different");
}

// A module for the mock, which runs nothing: each blob only says what it is.
Module mock_module() {
  using handmade::int_parameter, handmade::Role;
  handmade::Module module;
  module.programs.resize(2);
  module.programs[0].image = "nvidia";
  module.programs[1].image = "portable";
  module.programs[0].min_capability = 70;
  module.programs[0].cubins = {{80, 500, 2}, {90, 570, 3}, {100, 500, 4}};
  module.programs[1].blob = 1;
  const auto add = [&](const char *name, unsigned indices, const std::vector<handmade::Parameter> &parameters) {
    auto *kernel = &handmade::add_kernel(module, name, indices, parameters, {"nvidia", "portable"});
    kernel->variants[1].slot = 1;
    return kernel;
  };
  const auto in = int_parameter("in", Role::buffer, true), out = int_parameter("out", Role::buffer);
  for (auto &variant : add("copy", 1, {in, out})->variants) variant.fast_symbol = "copy_fast";
  add("plane", 2, {out});
  add("fill", 1, {out, int_parameter("value", Role::value)});
  auto *total = add("total", 1, {in, int_parameter("sum", Role::sum)});
  total->partial_size = 16;
  for (auto &variant : total->variants) {
    variant.finish_symbol = "total_finish";
    variant.hidden.push_back(handmade::Hidden::partials);
  }
  auto &needy = add("needy", 1, {})->variants[1];
  needy.needs = {"cl_khr_fp64"};
  needy.need_reasons = {"needy.c:3: 'double'"};
  // The runtime must skip an image that it does not know, though it comes first.
  for (handmade::Kernel &kernel : module.kernels) {
    kernel.add_variant("future").symbol = "unusable";
    std::swap(kernel.variants.front(), kernel.variants.back());
  }
  return handmade::embed(module, {"ptx", "source", "cubin 80", "cubin 90", "cubin 100"});
}

// Each word is one step.
void launches(const Words &words) {
  const Device device;
  const Module module = mock_module();
  Buffer<int> a(device, 1000), b(device, 1000);
  int sum = 0;
  for (const std::string &word : words) {
    if (word == "copy") module.launch(device, "copy", 100000, a, b);
    if (word == "overlap") module.launch(device, "copy", 100000, a, a);
    if (word == "back") module.launch(device, "copy", 100000, b, a);
    if (word == "half") module.launch(device, "copy", 100000, a.slice(0, 500), b);
    if (word == "fresh") module.launch(device, "copy", 100000, Buffer<int>(device, 1 + sum++), b);
    if (word == "fill") module.launch(device, "fill", 10, a, sum++ / 2);
    if (word == "negative") module.launch(device, "copy", between(-1, 99999), a, b);
    if (word == "foreign") module.launch(device, "copy", 1, a, Buffer<int>(Device("#1"), 1));
    if (word == "total") module.launch(device, "total", 100000, a, sum);
    if (word == "plane") module.launch(device, "plane", {1000, 1000}, a);
    if (word == "tall") module.launch(device, "plane", Range(1, 70000).local(1, 1), a);
    if (word == "deep-group") module.launch(device, "plane", Range(64, 64).local(8, 32), a);
    if (word == "needy") module.launch(device, "needy", 1);
  }
}

// Holds OpenCL objects until static destructors run, with work still queued.
struct Holder {
  std::optional<Device> device;
  std::optional<Module> module;
  Buffer<int> buffer;
  ~Holder() {
    if (module) device->finish();
  }
} holder;

void hold(const Words &words) {
  const Device &device = holder.device.emplace();
  holder.module = Module::compile(device, {Source::file(words.at(0))});
  holder.buffer = Buffer<int>(device, 4);
  holder.module->launch(device, "k", 4, holder.buffer);
}

// "used" or "unused": whether the parent opens a device first.
void use_after_fork(const Words &words) {
  if (words.at(0) == "used") holder.buffer = Buffer<int>(holder.device.emplace(), 4);
  if (fork() == 0) return round_trip({"10"});
  int status = 0;
  wait(&status);
  std::printf("child %d\n", WIFEXITED(status) ? WEXITSTATUS(status) : -1);
  if (holder.device) std::printf("parent %zu\n", holder.buffer.read().size());
}

} // namespace

int main(int argc, char **argv) {
  const std::map<std::string, void (*)(const Words &)> scenarios{
      {"choose", choose},       {"layer", layer},           {"compile", compile},   {"load", load},
      {"allocate", allocate},   {"round-trip", round_trip}, {"launches", launches}, {"hold", hold},
      {"fork", use_after_fork}, {"reopen", reopen},         {"binary", binary}};
  try {
    scenarios.at(argc > 1 ? argv[1] : "")({argv + 2, argv + argc});
  } catch (const Error &error) {
    std::fprintf(stderr, "error %d in '%s': %s\n", error.code(), error.call(), error.what());
    return 3;
  }
}
