// The mock's contexts, queues, buffers, programs and events. Every command is done when its call returns.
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
};
struct _cl_program : mock::Object {
  cl_device_id device;
  std::string text;
  bool is_binary;
};
struct _cl_kernel : mock::Object {
  std::string name;
};
struct _cl_event : mock::Object {
  cl_command_queue queue;
};
// NOLINTEND(bugprone-reserved-identifier)

namespace mock {
namespace {

using std::size_t;
using std::to_string;

constexpr cl_int failure = CL_OUT_OF_RESOURCES;

template <class T, class Fill> T *create(const char *call, cl_int *status, Fill fill) {
  const bool failed = fails(call);
  if (status) *status = failed ? failure : CL_SUCCESS;
  if (failed) return nullptr;
  auto *object = new T;
  fill(*object);
  return object;
}

template <class T> cl_int retain(T *object) { return ++object->references, CL_SUCCESS; }

template <class T> cl_int release(T *object) {
  if (--object->references == 0) delete object;
  return CL_SUCCESS;
}

template <class Work> cl_int command(const char *call, cl_command_queue queue, cl_event *event, Work work) {
  if (fails(call)) return failure;
  const cl_int status = work();
  if (status != CL_SUCCESS || !event) return status;
  ++events_made;
  (*event = new _cl_event)->queue = queue;
  return status;
}

cl_int move_bytes(const char *verb, cl_mem buffer, size_t offset, size_t size, void *to, const void *from) {
  if (size == 0 || offset + size > buffer->size) return CL_INVALID_VALUE;
  note(verb + (" " + to_string(size)));
  std::memcpy(to, from, size);
  return CL_SUCCESS;
}

void add_buffers(cl_icd_dispatch &table) {
  table.clCreateBuffer = [](cl_context, cl_mem_flags flags, size_t size, void *host, cl_int *status) {
    return create<_cl_mem>("clCreateBuffer", status, [&](_cl_mem &buffer) {
      note("allocate " + to_string(size));
      buffer.flags = flags;
      buffer.size = size;
      buffer.data.reset(new char[size], std::default_delete<char[]>());
      if (host) std::memcpy(buffer.data.get(), host, size);
    });
  };
  table.clGetMemObjectInfo = [](cl_mem buffer, cl_mem_info key, size_t room, void *place, size_t *size) {
    const Reply reply{room, place, size};
    return key == CL_MEM_SIZE    ? reply.value(buffer->size)
           : key == CL_MEM_FLAGS ? reply.value(buffer->flags)
                                 : CL_INVALID_VALUE;
  };
  table.clEnqueueWriteBuffer = [](auto queue, cl_mem buffer, cl_bool, size_t offset, size_t size, const void *host,
                                  auto, auto, auto event) {
    return command("clEnqueueWriteBuffer", queue, event,
                   [&] { return move_bytes("write", buffer, offset, size, buffer->data.get() + offset, host); });
  };
  table.clEnqueueReadBuffer = [](auto queue, cl_mem buffer, cl_bool, size_t offset, size_t size, void *host, auto, auto,
                                 auto event) {
    return command("clEnqueueReadBuffer", queue, event,
                   [&] { return move_bytes("read", buffer, offset, size, host, buffer->data.get() + offset); });
  };
  table.clEnqueueFillBuffer = [](auto queue, cl_mem buffer, const void *pattern, size_t step, size_t offset,
                                 size_t size, auto, auto, auto event) {
    return command("clEnqueueFillBuffer", queue, event, [&] {
      for (size_t at = 0; at < size; at += step) std::memcpy(buffer->data.get() + offset + at, pattern, step);
      return CL_SUCCESS;
    });
  };
  table.clEnqueueMapBuffer = [](auto queue, cl_mem buffer, auto, auto, size_t offset, auto, auto, auto, auto event,
                                cl_int *status) -> void * {
    const cl_int result = command("clEnqueueMapBuffer", queue, event, [] { return CL_SUCCESS; });
    if (status) *status = result;
    return result == CL_SUCCESS ? buffer->data.get() + offset : nullptr;
  };
  table.clEnqueueUnmapMemObject = [](auto...) { return CL_SUCCESS; };
}

cl_int launch(cl_kernel kernel, cl_uint dimensions, const size_t *global, const size_t *local) {
  std::string line = "launch " + kernel->name;
  for (cl_uint d = 0; d < dimensions; ++d) {
    if (local && local[d] > max_group_sizes[d]) return CL_INVALID_WORK_ITEM_SIZE;
    if (local && global[d] % local[d] != 0) return CL_INVALID_WORK_GROUP_SIZE;
    line += " " + to_string(global[d]) + (local ? "/" + to_string(local[d]) : "");
  }
  note(line);
  return CL_SUCCESS;
}

void add_programs(cl_icd_dispatch &table) {
  table.clCreateProgramWithSource = [](cl_context context, cl_uint, const char **texts, const size_t *sizes,
                                       cl_int *status) {
    return create<_cl_program>("clCreateProgramWithSource", status, [&](_cl_program &program) {
      program.device = context->device;
      program.text.assign(texts[0], sizes[0]);
      program.is_binary = false;
    });
  };
  table.clCreateProgramWithBinary = [](cl_context context, auto, auto, const size_t *sizes,
                                       const unsigned char **binaries, auto, cl_int *status) {
    return create<_cl_program>("clCreateProgramWithBinary", status, [&](_cl_program &program) {
      program.device = context->device;
      program.text.assign(binaries[0], binaries[0] + sizes[0]);
      program.is_binary = true;
    });
  };
  table.clBuildProgram = [](cl_program program, auto, auto, const char *options, auto, auto) {
    if (fails("clBuildProgram")) return failure;
    note(program->is_binary ? "build binary " + program->text.substr(0, program->text.find('\n'))
                            : std::string("build source ") + options);
    return CL_SUCCESS;
  };
  table.clGetProgramBuildInfo = [](auto, auto, auto, size_t room, void *place, size_t *size) {
    return Reply{room, place, size}.text("the mock's log");
  };
  table.clGetProgramInfo = [](cl_program program, cl_program_info key, size_t room, void *place, size_t *size) {
    const Reply reply{room, place, size};
    const std::string binary = "of the mock\n" + program->text;
    if (key == CL_PROGRAM_BINARIES)
      return std::memcpy(*static_cast<void **>(place), binary.data(), binary.size()), CL_SUCCESS;
    if (key == CL_PROGRAM_BINARY_SIZES) return reply.value(binary.size());
    return key == CL_PROGRAM_DEVICES       ? reply.value(program->device)
           : key == CL_PROGRAM_NUM_DEVICES ? reply.value<cl_uint>(1)
                                           : CL_INVALID_VALUE;
  };
  table.clCreateKernel = [](cl_program, const char *name, cl_int *status) {
    return create<_cl_kernel>("clCreateKernel", status, [&](_cl_kernel &kernel) { kernel.name = name; });
  };
  table.clGetKernelInfo = [](cl_kernel kernel, cl_kernel_info key, size_t room, void *place, size_t *size) {
    const Reply reply{room, place, size};
    return key == CL_KERNEL_FUNCTION_NAME ? reply.text(kernel->name) : reply.value<cl_uint>(kernel->references);
  };
  table.clGetKernelWorkGroupInfo = [](auto, auto, auto, size_t room, void *place, size_t *size) {
    return Reply{room, place, size}.value(max_group);
  };
  table.clSetKernelArg = [](auto...) { return ++arguments_set, fails("clSetKernelArg") ? failure : CL_SUCCESS; };
  table.clEnqueueNDRangeKernel = [](auto queue, cl_kernel kernel, cl_uint dimensions, auto, const size_t *global,
                                    const size_t *local, auto, auto, auto event) {
    return command("clEnqueueNDRangeKernel", queue, event, [&] { return launch(kernel, dimensions, global, local); });
  };
}

void add_queues(cl_icd_dispatch &table) {
  table.clCreateContext = [](auto, auto, const cl_device_id *devices, auto, auto, cl_int *status) {
    return create<_cl_context>("clCreateContext", status, [&](_cl_context &context) { context.device = devices[0]; });
  };
  table.clGetContextInfo = [](cl_context context, cl_context_info key, size_t room, void *place, size_t *size) {
    const Reply reply{room, place, size};
    return key == CL_CONTEXT_DEVICES ? reply.value(context->device) : reply.value<cl_uint>(1);
  };
  table.clCreateCommandQueue = [](cl_context context, cl_device_id device, cl_command_queue_properties properties,
                                  cl_int *status) {
    return create<_cl_command_queue>("clCreateCommandQueue", status, [&](_cl_command_queue &queue) {
      note("queue with properties " + to_string(properties));
      queue.context = context;
      queue.device = device;
      queue.properties = properties;
    });
  };
  table.clGetCommandQueueInfo = [](cl_command_queue queue, cl_command_queue_info key, size_t room, void *place,
                                   size_t *size) {
    const Reply reply{room, place, size};
    return key == CL_QUEUE_CONTEXT  ? reply.value(queue->context)
           : key == CL_QUEUE_DEVICE ? reply.value(queue->device)
                                    : reply.value(queue->properties);
  };
  table.clFlush = table.clFinish = [](cl_command_queue) { return CL_SUCCESS; };
  table.clWaitForEvents = [](auto...) { return fails("clWaitForEvents") ? failure : CL_SUCCESS; };
  table.clEnqueueMarkerWithWaitList = [](auto queue, auto, auto, auto event) {
    return command("", queue, event, [] { return CL_SUCCESS; });
  };
  table.clGetEventInfo = [](cl_event event, cl_event_info key, size_t room, void *place, size_t *size) {
    const Reply reply{room, place, size};
    return key == CL_EVENT_COMMAND_QUEUE ? reply.value(event->queue) : reply.value<cl_int>(CL_COMPLETE);
  };
  table.clGetEventProfilingInfo = [](auto...) { return CL_PROFILING_INFO_NOT_AVAILABLE; };
}

} // namespace

void add_object_functions(cl_icd_dispatch &table) {
#define COUNT_REFERENCES(Name) table.clRetain##Name = retain, table.clRelease##Name = release
  COUNT_REFERENCES(Context);
  COUNT_REFERENCES(CommandQueue);
  COUNT_REFERENCES(MemObject);
  COUNT_REFERENCES(Program);
  COUNT_REFERENCES(Kernel);
  COUNT_REFERENCES(Event);
  add_queues(table);
  add_buffers(table);
  add_programs(table);
}

} // namespace mock
