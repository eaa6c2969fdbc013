// opencl-helper: contexts and programs for the C++ OpenCL bindings, which come with exceptions on. C++11.
#ifndef OPENCL_HELPER_HPP_
#define OPENCL_HELPER_HPP_

#include <oclkit/cl_exceptions.hpp>
#include <oclkit/helper_bridge.hpp>

#include <exception>
#include <string>
#include <vector>

typedef void (*context_callback_f)(const char *message, const void *data, size_t data_size, void *user_data);

/// A request that cannot be met. What OpenCL itself refuses is a cl::Error.
class Error : public std::exception {
public:
  Error() = default;
  Error(const char *message) : message_(message ? message : "") {}
  Error(const std::string &message) : message_(message) {}

  const char *what() const noexcept override { return message_.c_str(); }
  int code() const noexcept { return 0; }

private:
  std::string message_;
};

/// The smallest power of two that is not below `n`.
inline size_t highest_pow2(size_t n) {
  size_t power = 1;
  while (power < n && power != 0) power *= 2;
  if (power == 0) throw ::Error("highest_pow2: the result for " + std::to_string(n) + " does not fit a size_t");
  return power;
}

/// The smallest positive multiple of `step` that is not below `size`.
inline size_t next_multiple_ge_size(size_t size, size_t step) {
  if (step == 0) throw ::Error("next_multiple_ge_size: 0 has no positive multiple");
  const size_t multiple = size <= step ? step : (size - 1) / step * step + step;
  if (multiple < size) throw ::Error("next_multiple_ge_size: the result does not fit a size_t");
  return multiple;
}

/// Appends up to `num_devices` of the platform's devices of that type; 0 means all. Returns whether there was one.
inline bool filter_devices(cl::Platform platform, std::vector<cl::Device> &output, size_t num_devices = 0,
                           cl_device_type type = CL_DEVICE_TYPE_ALL) {
  const auto found = oclkit::with_cl_errors([&] { return oclkit::helper::devices_on(platform(), num_devices, type); });
  for (cl_device_id device : found) output.push_back(cl::Device(device, true));
  return !found.empty();
}

/// A context of up to `num_devices` devices. With a negative index they come from the first platform that has any.
inline cl::Context create_context(size_t num_devices = 0, cl_device_type type = CL_DEVICE_TYPE_ALL,
                                  int platform_idx = -1, context_callback_f callback = nullptr,
                                  void *callback_data = nullptr) {
  try {
    return cl::Context(oclkit::helper::open_context(num_devices, type, platform_idx, callback, callback_data));
  } catch (const oclkit::Error &error) {
    if (*error.call() == '\0') throw ::Error(error.what());
    oclkit::throw_cl_error(error.code(), error.what());
  }
}

inline cl::Device first_device(cl::Context &context) { return context.getInfo<CL_CONTEXT_DEVICES>().at(0); }

/// Builds for every device of the context. A failure is a cl::Error, whose text ends with the compiler's messages.
inline cl::Program compile_program(cl::Context &context, const char *source, size_t source_size,
                                   const char *options = nullptr) {
  return cl::Program(
      oclkit::with_cl_errors([&] { return oclkit::helper::build_program(context(), source, source_size, options); }));
}

#endif
