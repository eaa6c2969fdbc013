// A Telajax device with one kernel.
#pragma once

#include <telajax.h>

#include <stdexcept>
#include <string>
#include <vector>

namespace bench {

class Telajax {
public:
  Telajax(const char *wrapper_text, const std::string &c_text, const char *flags) {
    int error = 0;
    device = telajax_device_init(0, nullptr, &error);
    check(error);
    wrapper_t wrapper = telajax_wrapper_build("wrapper", wrapper_text, nullptr, &device, &error);
    check(error);
    kernel = telajax_kernel_build(c_text.c_str(), flags, nullptr, &wrapper, &device, &error);
    telajax_wrapper_release(&wrapper);
    check(error);
  }
  Telajax(const Telajax &) = delete;
  Telajax &operator=(const Telajax &) = delete;
  ~Telajax() {
    for (mem_t buffer : buffers_) telajax_device_mem_release(buffer);
    telajax_kernel_release(&kernel);
    telajax_device_finalize(&device);
  }

  static void check(int error) {
    if (error != 0) throw std::runtime_error("Telajax failed; its message is on stderr");
  }

  mem_t allocate(std::size_t bytes) {
    int error = 0;
    mem_t buffer = telajax_device_mem_alloc(bytes, TELAJAX_MEM_READ_WRITE, &device, &error);
    check(error);
    return buffers_.emplace_back(buffer);
  }

  template <class... Values> void set_arguments(Values... values) {
    std::size_t sizes[] = {sizeof(Values)...};
    void *places[] = {&values...};
    check(telajax_kernel_set_args(sizeof...(values), sizes, places, &kernel));
  }

  device_t device;
  kernel_t kernel;

private:
  std::vector<mem_t> buffers_;
};

} // namespace bench
