#include "objects.hpp"

#include <algorithm>

namespace mock {
namespace {

using std::to_string;

template <class T> cl_int retain(T *object) { return ++object->references, CL_SUCCESS; }

template <class T> cl_int release(T *object) {
  if (--object->references == 0) delete object;
  return CL_SUCCESS;
}

cl_int launch(cl_kernel kernel, cl_uint dimensions, const size_t *global, const size_t *local) {
  std::string line = "launch " + kernel->name;
  for (cl_uint d = 0; d < dimensions; ++d) {
    if (local && local[d] > max_group_sizes[d]) return CL_INVALID_WORK_ITEM_SIZE;
    if (local && global[d] % local[d] != 0) return CL_INVALID_WORK_GROUP_SIZE;
    line += " " + to_string(global[d]) + (local ? "/" + to_string(local[d]) : "");
  }
  note(line);
  for (size_t i = 0; kernel->first && i < kernel->first->size / sizeof(int); ++i)
    ++reinterpret_cast<int *>(kernel->first->data.get())[i];
  return CL_SUCCESS;
}

constexpr const char *mistake = "mock_mistake";

// Like NVIDIA's, it ignores #line.
std::string log_of(const std::string &text) {
  std::string log = "the mock's log";
  for (size_t at = 0; (at = text.find(mistake, at)) != std::string::npos; ++at)
    log += "\n<kernel>:" + to_string(1 + std::count(text.data(), text.data() + at, '\n')) + ":1: error";
  return log;
}

void note_marks(const std::string &text) {
  const std::string mark = "mock_mark_";
  for (size_t at = 0; (at = text.find(mark, at)) != std::string::npos;) {
    at += mark.size();
    note("mark " + text.substr(at, text.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_", at) - at));
  }
}

void add_programs(cl_icd_dispatch &table) {
  table.clCreateProgramWithSource = [](cl_context context, cl_uint, const char **texts, const size_t *sizes,
                                       cl_int *status) {
    return create<_cl_program>("clCreateProgramWithSource", status, [&](_cl_program &program) {
      program.device = context->device;
      program.text.assign(texts[0], sizes ? sizes[0] : std::strlen(texts[0]));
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
    if (program->text.find(mistake) != std::string::npos) return CL_BUILD_PROGRAM_FAILURE;
    note(program->is_binary ? "build binary " + program->text.substr(0, program->text.find('\n'))
                            : std::string("build source ") + options);
    note_marks(program->text);
    return CL_SUCCESS;
  };
  table.clGetProgramBuildInfo = [](cl_program program, auto, auto, size_t room, void *place, size_t *size) {
    return Reply{room, place, size}.text(log_of(program->text));
  };
  table.clGetProgramInfo = [](cl_program program, cl_program_info key, size_t room, void *place, size_t *size) {
    const Reply reply{room, place, size};
    const std::string binary = (program->is_binary ? "" : "of the mock\n") + program->text;
    if (key == CL_PROGRAM_BINARIES)
      return std::memcpy(*static_cast<void **>(place), binary.data(), binary.size()), CL_SUCCESS;
    if (key == CL_PROGRAM_SOURCE) return reply.text(program->is_binary ? "" : program->text);
    if (key == CL_PROGRAM_BINARY_SIZES) return reply.value(binary.size());
    return key == CL_PROGRAM_DEVICES       ? reply.value(program->device)
           : key == CL_PROGRAM_NUM_DEVICES ? reply.value<cl_uint>(1)
                                           : CL_INVALID_VALUE;
  };
  table.clCreateKernel = [](cl_program program, const char *name, cl_int *status) {
    return create<_cl_kernel>("clCreateKernel", status,
                              [&](_cl_kernel &kernel) { kernel.name = name, kernel.program = program; });
  };
  table.clGetKernelInfo = [](cl_kernel kernel, cl_kernel_info key, size_t room, void *place, size_t *size) {
    const Reply reply{room, place, size};
    if (key == CL_KERNEL_PROGRAM) return reply.value(kernel->program);
    if (key == CL_KERNEL_NUM_ARGS) return reply.value<cl_uint>(1);
    if (key == CL_KERNEL_CONTEXT) return CL_INVALID_VALUE;
    return key == CL_KERNEL_FUNCTION_NAME ? reply.text(kernel->name) : reply.value<cl_uint>(kernel->references);
  };
  table.clGetKernelWorkGroupInfo = [](auto, cl_device_id device, auto key, size_t room, void *place, size_t *size) {
    const Reply reply{room, place, size};
    if (key != CL_KERNEL_LOCAL_MEM_SIZE) return reply.value(max_group);
    const auto kept = device->properties.find("KERNEL_LOCAL_MEM_SIZE");
    return reply.value<cl_ulong>(kept == device->properties.end() ? 0 : std::stoull(kept->second));
  };
  table.clSetKernelArg = [](cl_kernel kernel, cl_uint index, size_t, const void *value) {
    ++arguments_set;
    if (index == 0 && value && kernel->name.find("increment") != std::string::npos)
      kernel->first = *static_cast<const cl_mem *>(value);
    return CL_SUCCESS;
  };
  table.clEnqueueNDRangeKernel = [](auto queue, cl_kernel kernel, cl_uint dimensions, auto, const size_t *global,
                                    const size_t *local, auto, auto, auto event) {
    return command("clEnqueueNDRangeKernel", queue, event, [&] { return launch(kernel, dimensions, global, local); });
  };
  LET_FAIL(clGetProgramBuildInfo);
  LET_FAIL(clGetProgramInfo);
  // Like retain and release, the count of references cannot fail.
  static const auto sound = table.clGetKernelInfo;
  LET_FAIL(clGetKernelInfo);
  static const auto failing = table.clGetKernelInfo;
  table.clGetKernelInfo = [](cl_kernel kernel, cl_kernel_info key, size_t room, void *place, size_t *size) {
    return (key == CL_KERNEL_REFERENCE_COUNT ? sound : failing)(kernel, key, room, place, size);
  };
  LET_FAIL(clGetKernelWorkGroupInfo);
  LET_FAIL(clSetKernelArg);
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
  table.clFlush = [](cl_command_queue) { return note("flush"), CL_SUCCESS; };
  table.clFinish = [](cl_command_queue) { return CL_SUCCESS; };
  table.clWaitForEvents = [](auto...) { return CL_SUCCESS; };
  table.clSetEventCallback = [](cl_event event, auto, auto callback, void *data) {
    return callback(event, CL_COMPLETE, data), CL_SUCCESS;
  };
  table.clEnqueueMarkerWithWaitList = [](auto queue, auto, auto, auto event) {
    return command("clEnqueueMarkerWithWaitList", queue, event, [] { return CL_SUCCESS; });
  };
  table.clEnqueueBarrierWithWaitList = [](auto queue, auto, auto, auto event) {
    return command("clEnqueueBarrierWithWaitList", queue, event, [] { return CL_SUCCESS; });
  };
  table.clGetEventInfo = [](cl_event event, cl_event_info key, size_t room, void *place, size_t *size) {
    const Reply reply{room, place, size};
    if (key == CL_EVENT_CONTEXT) return reply.value(event->queue->context);
    return key == CL_EVENT_COMMAND_QUEUE ? reply.value(event->queue) : reply.value<cl_int>(CL_COMPLETE);
  };
  table.clGetEventProfilingInfo = [](cl_event event, cl_profiling_info key, size_t room, void *place, size_t *size) {
    if (!(event->queue->properties & CL_QUEUE_PROFILING_ENABLE)) return CL_PROFILING_INFO_NOT_AVAILABLE;
    return Reply{room, place, size}.value<cl_ulong>(key);
  };
  LET_FAIL(clGetContextInfo);
  LET_FAIL(clGetCommandQueueInfo);
  LET_FAIL(clFlush);
  LET_FAIL(clFinish);
  LET_FAIL(clWaitForEvents);
  LET_FAIL(clSetEventCallback);
  LET_FAIL(clGetEventInfo);
  LET_FAIL(clGetEventProfilingInfo);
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
  add_addresses(table);
  add_programs(table);
}

} // namespace mock
