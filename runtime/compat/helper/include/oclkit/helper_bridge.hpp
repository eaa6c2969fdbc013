// The boundary between opencl-helper.hpp and its library, which no cl:: type crosses. Failures are oclkit::Error.
#ifndef OCLKIT_HELPER_BRIDGE_HPP
#define OCLKIT_HELPER_BRIDGE_HPP

#if !defined(CL_TARGET_OPENCL_VERSION) && !defined(CL_HPP_TARGET_OPENCL_VERSION)
#define CL_TARGET_OPENCL_VERSION 120
#endif
#include <CL/cl.h>

#include <cstddef>
#include <vector>

namespace oclkit {
namespace helper {

typedef void (*Callback)(const char *message, const void *data, std::size_t size, void *user_data);

/// A `most` of 0 means all. The caller owns the context and the program.
std::vector<cl_device_id> devices_on(cl_platform_id platform, std::size_t most, cl_device_type type);
cl_context open_context(std::size_t most, cl_device_type type, int platform, Callback callback, void *user_data);
cl_program build_program(cl_context context, const char *source, std::size_t size, const char *options);

/// libOclWrapper exports them as oclkit_helper_functions. Built programs keep this layout: only add at the end.
struct Functions {
  decltype(&helper::devices_on) devices_on;
  decltype(&helper::open_context) open_context;
  decltype(&helper::build_program) build_program;
};

} // namespace helper
} // namespace oclkit

#endif
