#include "memory/addressing.hpp"

#include "memory/transfer.hpp"
#include "programs/build.hpp"

#include <algorithm>
#include <cstring>
#include <dlfcn.h>

namespace oclkit::core {
namespace {

// The headers of OpenCL 1.2 lack these keys, of OpenCL 2.0 and of cl_ext_buffer_device_address.
constexpr cl_uint mem_uses_svm_pointer = 0x1109, exec_info_svm_pointers = 0x11B6;
constexpr cl_uint mem_device_private_address = 0x5000, mem_device_address = 0x5001, exec_info_device_pointers = 0x5002;

/// They are looked up, so that the library still loads with a loader of OpenCL 1.2.
struct LaterFunctions {
  template <class Function> static Function *find(const char *name) {
    return reinterpret_cast<Function *>(dlsym(RTLD_DEFAULT, name));
  }

  using Allocate = void *(cl_context, cl_bitfield, std::size_t, cl_uint);
  using Free = void(cl_context, void *);
  using SetInfo = cl_int(cl_kernel, cl_uint, std::size_t, const void *);
  using Create = cl_mem(cl_context, const cl_ulong *, cl_mem_flags, std::size_t, void *, cl_int *);

  Allocate *svm_alloc = find<Allocate>("clSVMAlloc");
  Free *svm_free = find<Free>("clSVMFree");
  SetInfo *set_exec_info = find<SetInfo>("clSetKernelExecInfo");
  Create *create_with_properties = find<Create>("clCreateBufferWithProperties");
};

const LaterFunctions &later() { return immortal<LaterFunctions>(); }

bool uses_svm(const DeviceInfo &device) {
  return device.shared_virtual_memory && later().svm_alloc && later().svm_free && later().set_exec_info;
}

bool uses_device_addresses(const DeviceInfo &device) {
  return device.has_extension("cl_ext_buffer_device_address") && later().create_with_properties &&
         later().set_exec_info;
}

// A cl_mem that is made over shared virtual memory has that memory as its storage, so transfers, slices and arguments
// work as for any other.
FixedMemory allocate_svm(const Context &context, std::size_t bytes) {
  // With one byte more, a pointer just past the end is in no other buffer.
  const std::size_t room = std::min<std::size_t>(bytes + 1, context.device().max_allocation);
  void *address = later().svm_alloc(context.get(), CL_MEM_READ_WRITE, room, 0);
  if (!address)
    throw Error(context.device().name + " has no room for " + std::to_string(bytes) + " bytes of shared virtual memory",
                CL_MEM_OBJECT_ALLOCATION_FAILURE, "clSVMAlloc");
  FixedMemory fixed;
  fixed.owner = std::shared_ptr<void>(address, [held = Handle<cl_context>::share(context.get())](void *freed) {
    if (driver_usable()) later().svm_free(held.get(), freed);
  });
  fixed.handle = create_buffer(context.get(), CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR, bytes, address);
  fixed.address = fixed.allocation = static_cast<char *>(address);
  return fixed;
}

FixedMemory allocate_with_device_address(const Context &context, std::size_t bytes) {
  const cl_ulong properties[] = {mem_device_private_address, CL_TRUE, 0};
  FixedMemory fixed;
  fixed.handle = create(later().create_with_properties, "clCreateBufferWithProperties", context.get(), +properties,
                        CL_MEM_READ_WRITE, bytes, nullptr);
  // The answer has an address for each device of the context.
  const std::vector<cl_device_id> devices = devices_of(context.get());
  std::vector<char *> addresses(devices.size());
  check(clGetMemObjectInfo(fixed.handle.get(), mem_device_address, addresses.size() * sizeof(char *), addresses.data(),
                           nullptr),
        "clGetMemObjectInfo");
  fixed.address = fixed.allocation =
      addresses.at(std::find(devices.begin(), devices.end(), context.device().id) - devices.begin());
  return fixed;
}

void ask_native_kernel(cl_command_queue queue, cl_mem memory, char **address) {
  struct Question {
    void *memory;
    char **answer;
  };
  Question question{memory, address};
  const auto answer = [](void *block) {
    Question asked{};
    std::memcpy(&asked, block, sizeof asked);
    *asked.answer = static_cast<char *>(asked.memory);
  };
  const void *place = &question.memory;
  check(clEnqueueNativeKernel(queue, answer, &question, sizeof question, 1, &memory, &place, 0, nullptr, nullptr),
        "clEnqueueNativeKernel");
  check(clFinish(queue), "clFinish");
}

void ask_compiled_kernel(const Context &context, cl_command_queue queue, cl_mem memory, char **address) {
  DriverSource source;
  source.text = "__kernel void where(__global char *memory, __global ulong *answer) { *answer = (ulong)memory; }";
  const auto program = build_source(context.get(), context.device(), source);
  const auto kernel = OCLKIT_CREATE(clCreateKernel, program.get(), "where");
  const auto answer = create_buffer(context.get(), CL_MEM_WRITE_ONLY, sizeof *address);
  const cl_mem arguments[] = {memory, answer.get()};
  for (const cl_uint i : {0, 1})
    check(clSetKernelArg(kernel.get(), i, sizeof(cl_mem), &arguments[i]), "clSetKernelArg");
  const std::size_t one = 1;
  check(clEnqueueNDRangeKernel(queue, kernel.get(), 1, nullptr, &one, &one, 0, nullptr, nullptr),
        "clEnqueueNDRangeKernel");
  check(clEnqueueReadBuffer(queue, answer.get(), CL_TRUE, 0, sizeof *address, address, 0, nullptr, nullptr),
        "clEnqueueReadBuffer");
}

} // namespace

bool can_fix_addresses(const DeviceInfo &device) {
  return has_fixed_buffers(device) || uses_svm(device) || uses_device_addresses(device);
}

bool fixes_by_svm(const DeviceInfo &device) { return !has_fixed_buffers(device) && uses_svm(device); }

std::string why_addresses_move(const DeviceInfo &device) {
  return "the driver of " + device.name +
         " may move any buffer, since it has neither shared virtual memory nor cl_ext_buffer_device_address";
}

FixedMemory allocate_fixed(const Context &context, std::size_t bytes) {
  if (!has_fixed_buffers(context.device()))
    return uses_svm(context.device()) ? allocate_svm(context, bytes) : allocate_with_device_address(context, bytes);
  FixedMemory fixed;
  fixed.handle = create_buffer(context.get(), CL_MEM_READ_WRITE, bytes);
  fixed.address = fixed.allocation = ask_address(context, fixed.handle.get());
  return fixed;
}

char *ask_address(const Context &context, cl_mem memory) {
  // A queue of its own, since the user's may be busy, or held back.
  const auto queue = OCLKIT_CREATE(clCreateCommandQueue, context.get(), context.device().id, 0);
  char *address = nullptr;
  if (context.device().runs_machine_code())
    ask_native_kernel(queue.get(), memory, &address);
  else
    ask_compiled_kernel(context, queue.get(), memory, &address);
  return address;
}

bool is_shared_virtual(const DeviceInfo &device, cl_mem memory) {
  cl_bool answer = CL_FALSE;
  return uses_svm(device) &&
         clGetMemObjectInfo(memory, mem_uses_svm_pointer, sizeof answer, &answer, nullptr) == CL_SUCCESS && answer;
}

void declare_addresses(const DeviceInfo &device, cl_kernel kernel, const std::vector<const void *> &addresses) {
  check(later().set_exec_info(kernel, uses_svm(device) ? exec_info_svm_pointers : exec_info_device_pointers,
                              addresses.size() * sizeof(void *), addresses.data()),
        "clSetKernelExecInfo");
}

} // namespace oclkit::core
