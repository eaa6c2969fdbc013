#include "handles.hpp"

#include "process/process.hpp"
#include "process/table.hpp"

#include <algorithm>

// OclWrapper.h defines it.
extern "C" __attribute__((weak)) oclkit_wrapper::Face *oclkit_wrapper_make_object(oclkit_wrapper::Session &session);

namespace oclkit_wrapper {
namespace {

template <class Object> auto &issued() { return core::immortal<core::Table<Object *, bool>>(); }

template <class Object> std::int64_t issue(Object *object) {
  issued<Object>().put(object, true);
  return reinterpret_cast<std::int64_t>(object);
}

template <class Object> Object &object_of(const std::int64_t *handle, const char *what, const char *remedy) {
  const std::int64_t word = handle ? *handle : 0;
  auto *object = reinterpret_cast<Object *>(word); // NOLINT(performance-no-int-to-ptr)
  // C++ code can make handles of its own.
  if (!object || !(oclkit_wrapper_make_object || issued<Object>().find(object)))
    refuse("the handle " + std::to_string(word) + " is no " + what + ": " + remedy);
  return *object;
}

} // namespace

Session *start_session(const OclWrapperSettings &fallback, std::string_view file, std::string_view kernel,
                       const std::string &options, int device) {
  std::string name = core::trimmed(kernel);
  name.erase(std::remove(name.begin(), name.end(), ' '), name.end());
  Session *session = open_session(fallback, 0, -1, device);
  session->load(core::trimmed(file).c_str(), name.c_str(), options.c_str());
  return session;
}

int compute_units(const Session &session) {
  const Handles now = session.handles();
  const cl_device_id device = now.devices[now.device_index];
  return static_cast<int>(
      guarded([&] { return OCLKIT_QUERY(cl_uint, clGetDeviceInfo, device, CL_DEVICE_MAX_COMPUTE_UNITS); }));
}

std::int64_t wrapper_handle(Session *session) {
  return issue(oclkit_wrapper_make_object ? oclkit_wrapper_make_object(*session) : new Face(session));
}

Face &wrapper_of(const std::int64_t *handle) {
  return object_of<Face>(handle, "OclWrapper", "call oclInit (in C, oclinitc_) first");
}

// A cl::Buffer is a cl_mem and nothing more.
std::int64_t new_buffer(const std::int64_t *wrapper, cl_mem_flags flags, std::size_t bytes, const void *host) {
  const cl_mem buffer = make_buffer(wrapper_of(wrapper).session().handles().context, flags, bytes, host);
  return issue(new cl_mem(buffer));
}

cl_mem buffer_of(const std::int64_t *handle) {
  return object_of<cl_mem>(handle, "buffer", "pass the integer(8) or int64_t that an oclMake...Buffer call has set");
}

void transfer(Direction direction, const std::int64_t *wrapper, const std::int64_t *buffer, std::size_t bytes,
              const void *host) {
  const cl_command_queue queue = wrapper_of(wrapper).current_queue();
  transfer(direction, queue, buffer_of(buffer), true, 0, bytes, host);
}

} // namespace oclkit_wrapper
