// Shared virtual memory and cl_ext_buffer_device_address. The headers of OpenCL 1.2 give their functions no types.
#include "objects.hpp"

#include <set>

namespace mock {
namespace {

constexpr cl_uint svm_pointers = 0x11B6;

std::set<const void *> &shared_allocations() {
  static auto *const all = new std::set<const void *>();
  return *all;
}

void *allocate_shared(cl_context, cl_bitfield, size_t size, cl_uint) {
  note("fix svm " + std::to_string(size));
  ++live_objects;
  char *memory = new char[size];
  shared_allocations().insert(memory);
  return memory;
}

void free_shared(cl_context, void *memory) {
  --live_objects;
  shared_allocations().erase(memory);
  delete[] static_cast<char *>(memory);
}

cl_mem create_with_address(cl_context context, const cl_ulong *, cl_mem_flags flags, size_t size, void *host,
                           cl_int *status) {
  note("fix device " + std::to_string(size));
  return dispatch()->clCreateBuffer(context, flags, size, host, status);
}

cl_int set_exec_info(cl_kernel, cl_uint key, size_t size, const void *value) {
  const size_t count = size / sizeof(void *);
  for (size_t i = 0; i < count && key == svm_pointers; ++i)
    if (!is_shared(static_cast<void *const *>(value)[i])) return CL_INVALID_VALUE;
  note((key == svm_pointers ? "reach svm " : "reach device ") + std::to_string(count));
  return count == 0 ? CL_INVALID_VALUE : CL_SUCCESS;
}

} // namespace

bool is_shared(const void *memory) { return shared_allocations().count(memory) != 0; }

void add_addresses(cl_icd_dispatch &table) {
  table.clSVMAlloc = reinterpret_cast<void *>(allocate_shared);
  table.clSVMFree = reinterpret_cast<void *>(free_shared);
  table.clCreateBufferWithProperties = reinterpret_cast<void *>(create_with_address);
  table.clSetKernelExecInfo = reinterpret_cast<void *>(set_exec_info);
}

} // namespace mock
