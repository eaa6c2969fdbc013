// The mock's contexts, queues, buffers, programs and events. Every command is done when its call returns.
#pragma once

#include "mock.hpp"

#include <memory>

namespace mock {

struct Object {
  const cl_icd_dispatch *table = dispatch();
  std::atomic<long> references{1};
  Object() { ++live_objects; }
  Object(const Object &) = delete;
  ~Object() { --live_objects; }
};

} // namespace mock

// NOLINTBEGIN(bugprone-reserved-identifier)
struct _cl_context : mock::Object {
  cl_device_id device;
};
struct _cl_command_queue : mock::Object {
  cl_context context;
  cl_device_id device;
  cl_command_queue_properties properties;
};
struct _cl_mem : mock::Object {
  cl_mem_flags flags;
  std::size_t size;
  std::shared_ptr<char> data;
  char *host = nullptr; ///< of CL_MEM_USE_HOST_PTR. As on a GPU, only mapping brings it up to date
};
struct _cl_program : mock::Object {
  cl_device_id device;
  std::string text;
  bool is_binary;
};
struct _cl_kernel : mock::Object {
  std::string name;
  cl_program program;
  cl_mem first = nullptr; ///< the argument of "increment"
};
struct _cl_event : mock::Object {
  cl_command_queue queue;
};
// NOLINTEND(bugprone-reserved-identifier)

namespace mock {

void add_buffers(cl_icd_dispatch &table);
void add_addresses(cl_icd_dispatch &table);
/// Whether it is the start of a live allocation of shared virtual memory.
bool is_shared(const void *memory);

template <class T, class Fill> T *create(const char *call, cl_int *status, Fill fill) {
  const bool failed = fails(call);
  if (status) *status = failed ? failure : CL_SUCCESS;
  if (failed) return nullptr;
  auto *object = new T;
  fill(*object);
  return object;
}

template <class Work> cl_int command(const char *call, cl_command_queue queue, cl_event *event, Work work) {
  if (fails(call)) return failure;
  const cl_int status = work();
  if (status != CL_SUCCESS || !event) return status;
  ++events_made;
  (*event = new _cl_event)->queue = queue;
  return status;
}

} // namespace mock
