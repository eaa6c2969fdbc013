// The boundary between the inline classes and libOclWrapper. No cl:: type crosses it, since programs configure those in
// different ways. Every function here reports an error in OclWrapper's way, and exits.
#ifndef OCLWRAPPER_SESSION_H
#define OCLWRAPPER_SESSION_H

#include "settings.h"

#if !defined(CL_TARGET_OPENCL_VERSION) && !defined(CL_HPP_TARGET_OPENCL_VERSION)
#define CL_TARGET_OPENCL_VERSION 120
#endif
#include <CL/cl.h>
#include <cstddef>

#pragma GCC visibility push(default)
namespace oclkit_wrapper {

/// What a session holds now. It keeps the references.
struct Handles {
  const cl_device_id *devices;
  int device_count, device_index, platform_count, platform_index;
  cl_context context;
  cl_command_queue queue;
  cl_program program;
  cl_kernel kernel;
};

/// One device, with its queue and its current program and kernel.
class Session {
public:
  virtual ~Session() {}
  virtual Handles handles() const = 0;
  /// False once the process has begun to exit, and in the child of a fork.
  virtual bool driver_usable() const = 0;

  /// A type of 0, or a negative index, means that of the build's settings.
  virtual void select(cl_device_type type, int platform, int device) = 0;
  virtual void build(const char *file, const char *options) = 0;
  virtual void load_binary(const char *path) = 0;
  virtual void store_binary(cl_program program, const char *path) = 0;
  virtual void load_kernel(cl_program program, const char *name) = 0;
  /// Builds, or on an FPGA loads the .aocx file, and then loads the kernel.
  virtual void load(const char *file, const char *kernel, const char *options) = 0;
};

/// What a handle of the C interface points to: a whole OclWrapper, if any file of the program knows that class.
class Face {
public:
  virtual ~Face() { delete session_; }
  virtual cl_command_queue current_queue() const { return session_->handles().queue; }
  virtual cl_kernel current_kernel() const { return session_->handles().kernel; }
  Session &session() const { return *session_; }

  explicit Face(Session *session) : session_(session) {}
  Face(const Face &) = delete;
  Face &operator=(const Face &) = delete;

protected:
  Session *session_;
};

/// `fallback` applies if the library has no project's settings. It must outlive the session.
Session *open_session(const OclWrapperSettings &fallback, cl_device_type type, int platform, int device);

int count_devices(int platform, cl_device_type type);

/// The caller owns the buffer. `host` is copied unless `flags` say how to use it.
cl_mem make_buffer(cl_context context, cl_mem_flags flags, std::size_t bytes, const void *host);

/// A command's place among others. `event`, if not null, receives a reference that the caller owns.
struct Events {
  std::size_t count;
  const cl_event *after;
  cl_event *event;
};

enum class Direction { write, read };
void transfer(Direction direction, cl_command_queue queue, cl_mem buffer, bool blocking, std::size_t offset,
              std::size_t bytes, const void *host, const Events &events = Events());

/// Three values of oclkit_kind. An old project's include path does not lead to <oclkit/oclkit.h>.
/// The namespace keeps objects that had other values from linking.
inline namespace v1 {
enum class Number { none = 0, integer = 4, floating = 5 };
}
void set_value(cl_kernel kernel, unsigned index, std::size_t size, const void *value, Number number);
void set_buffer(cl_kernel kernel, unsigned index, cl_mem buffer);

/// No dimensions: no offset, or a work-group size that the driver picks.
struct Sizes {
  std::size_t dimensions;
  const std::size_t *values;
};

void launch(cl_command_queue queue, cl_kernel kernel, Sizes offset, Sizes global, Sizes local, const Events &events);

/// Launches and waits. Returns the kernel's milliseconds.
float run(cl_command_queue queue, cl_kernel kernel, Sizes global, Sizes local);

/// The status of a command that the driver has failed, or else CL_SUCCESS. It does not wait.
cl_int failure_of(cl_event event);

/// Waits for the event first.
double milliseconds(cl_event event);

/// 0 if there is no kernel yet.
std::size_t work_group_value(cl_command_queue queue, cl_kernel kernel, cl_kernel_work_group_info name);

} // namespace oclkit_wrapper
#pragma GCC visibility pop

#endif
