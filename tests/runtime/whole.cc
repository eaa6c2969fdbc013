// Whole programs, one for each interface, whose driver calls test_faults.py fails one by one. Each prints its results.
#include "kernels.hpp"

#include <OclWrapperC.h>
#include <telajax.h>

#include <cstdio>
#include <numeric>

namespace {

using namespace oclkit;
using Ints = std::vector<int>;

long sum(const Ints &values) { return std::accumulate(values.begin(), values.end(), 0L); }

std::string use(const Device &device) {
  std::string results;
  const auto note = [&](long value) { results += std::to_string(value) + " "; };
  Buffer<int> a(device, Ints(64, 1)), b(device, 64);
  Event event;
  kernels::increment(device, 64, a);
  kernels::increment(device.record(event), 64, b);
  note(event.milliseconds() > 0);
  kernels::increment(device, 32, a.slice(0, 32));
  note(sum(a.read()));
  b.copy_from(a);
  b.write_async(Ints(4, 100), 34).wait();
  device.after(device.mark());
  Ints values(64);
  b.read_async(values).wait();
  note(sum(values));
  note(b.map()[34]);
  note(Buffer<std::array<int, 3>>(device, 5, {7, 8, 9}).read()[4][2]);

  Ints lent(8, 5);
  kernels::increment(device, 8, Buffer<int>::borrow(device, lent));
  note(sum(lent));

  kernels::set_scale(device, 12);
  int visits = 30;
  kernels::device(device, 0, -1, visits);
  kernels::device(device, 8, -1, Buffer<int>(device, 1));
  note(visits);
  note(static_cast<long>(kernels::get_scale(device)));
  device.finish();
  return results;
}

// After an error it starts again with the same Device, which must not have kept anything half made.
int core_program() {
  std::optional<Device> device;
  for (int attempt = 0; attempt < 2; ++attempt) {
    try {
      if (!device) device = Device::timed();
      return std::puts(use(*device).c_str()), 0;
    } catch (const Error &error) {
      std::fprintf(stderr, "error %d in '%s': %s\n", error.code(), error.call(), error.what());
    }
  }
  return 1;
}

int oclwrapper_program() {
  std::int64_t wrapper = 0, buffer = 0;
  Ints values(8, 1);
  int bytes = 32, position = 0, global = 8, local = 0;
  float milliseconds = 0;
  oclinitc_(&wrapper, "increment.cl", "increment");
  oclmakereadwritebufferc_(&wrapper, &buffer, &bytes);
  oclwritebufferc_(&wrapper, &buffer, &bytes, values.data());
  oclsetarrayargc_(&wrapper, &position, &buffer);
  runoclc_(&wrapper, &global, &local, &milliseconds);
  oclreadbufferc_(&wrapper, &buffer, &bytes, values.data());
  return std::printf("%ld\n", sum(values)), 0;
}

int telajax_program() {
  const char *const wrapper = "int next(int); kernel void increment(global int *v) {"
                              "  v[get_global_id(0)] = next(v[get_global_id(0)]); }";
  Ints values(8, 1);
  std::size_t global = 8, size = sizeof(mem_t);
  int error = 0;
  kernel_t kernel{};
  mem_t memory = nullptr;
  event_t event = nullptr;
  void *argument = &memory;
  const auto count_call = [](cl_event, cl_int, void *calls) { ++*static_cast<int *>(calls); };
  int calls = 0;
  device_t device = telajax_device_init(0, nullptr, &error);
  if (!error)
    kernel = telajax_kernel_build("int next(int x) { return x + 1; }", "", "", "increment", wrapper, &device, &error);
  if (!error) memory = telajax_device_mem_alloc(32, TELAJAX_MEM_READ_WRITE, &device, &error);
  error = error || telajax_device_mem_write(&device, memory, values.data(), 32) ||
          telajax_kernel_set_dim(1, &global, nullptr, &kernel) ||
          telajax_kernel_set_args(1, &size, &argument, &kernel) || telajax_kernel_enqueue(&kernel, &device, &event) ||
          telajax_event_set_callback(count_call, &calls, event) || telajax_event_wait(1, &event) ||
          telajax_device_mem_read(&device, memory, values.data(), 32);
  if (!error) std::printf("%ld %d\n", sum(values), calls);
  if (event) telajax_event_release(event);
  if (memory) telajax_device_mem_release(memory);
  telajax_kernel_release(&kernel);
  telajax_device_finalize(&device);
  return error;
}

} // namespace

int main(int, char **argv) {
  const std::string name = argv[1];
  return name == "core" ? core_program() : name == "telajax" ? telajax_program() : oclwrapper_program();
}
