// The boundary between OCLAlgo's headers and its library, which no cl:: type crosses. Failures are oclkit::Error.
// A handle that is returned, or stored through a pointer, is the caller's to release.
#ifndef OCLALGO_BRIDGE_H
#define OCLALGO_BRIDGE_H

#if !defined(CL_TARGET_OPENCL_VERSION) && !defined(CL_HPP_TARGET_OPENCL_VERSION)
#define CL_TARGET_OPENCL_VERSION 120
#endif
#include <CL/cl.h>
#include <oclkit/abi_tag.hpp>
#include <oclkit/oclkit.h>

#include <cstddef>
#include <functional>
#include <memory>
#include <string>

namespace oclalgo {
namespace detail {

/// Keeps host memory alive.
typedef std::shared_ptr<const void> Owner;

/// Throws if a kernel's parameter would read the bytes as something else.
typedef std::function<void(cl_uint index, oclkit_form form, oclkit_type type, const void *value)> Check;

/// What a Queue holds. It keeps these references.
struct OCLKIT_ABI_1 Session {
  virtual ~Session() {}
  /// Prints the log of a build that fails.
  virtual cl_kernel kernel(const std::string &file, const std::string &name, const std::string &options,
                           Check &check) = 0;

  cl_platform_id platform;
  cl_device_id device;
  cl_context context;
  cl_command_queue queue;
  int platform_index, device_index;
  std::string platform_name, device_name;
};

/// With no arguments, on the best device.
std::unique_ptr<Session> open_session();
std::unique_ptr<Session> open_session(const std::string &platform_part, const std::string &device_part);
std::unique_ptr<Session> open_session(int platform_index, int device_index);

/// A buffer that uses `host` holds `owner` for as long as it exists.
cl_mem create_buffer(cl_context context, cl_mem_flags flags, std::size_t count, std::size_t element_size,
                     const void *host = nullptr, const Owner &owner = Owner());

/// The last three arguments of every clEnqueue... function.
struct Order {
  std::size_t count;
  const cl_event *after;
  cl_event *event;
};

void write(cl_command_queue queue, cl_mem buffer, bool blocking, std::size_t offset, std::size_t bytes,
           const void *host, const Order &order);
void read(cl_command_queue queue, cl_mem buffer, bool blocking, std::size_t offset, std::size_t bytes, void *host,
          const Order &order);

void set_argument(cl_kernel kernel, cl_uint index, std::size_t size, const void *value);

struct Sizes {
  std::size_t dimensions;
  const std::size_t *values;
};

void launch(cl_command_queue queue, cl_kernel kernel, Sizes offset, Sizes global, Sizes local, const Order &order);
void wait(cl_event event);
void hold_until(cl_event event, Owner owner) noexcept;
std::string status_text(cl_int status);

/// A row-major matrix on the device.
struct Operand {
  cl_mem buffer;
  int rows, cols;
};

/// Enqueues `result = a operation b`, for '+', '-' or '*', on elements of the OpenCL C type `type`.
Operand compute(Session &session, char operation, const std::string &type, std::size_t element_size, Operand a,
                Operand b, cl_event *event);

} // namespace detail
} // namespace oclalgo

#endif
