#include "devices/status.hpp"

namespace oclkit::core {
namespace {

// By the negated code.
constexpr const char *names[] = {"CL_SUCCESS",
                                 "CL_DEVICE_NOT_FOUND",
                                 "CL_DEVICE_NOT_AVAILABLE",
                                 "CL_COMPILER_NOT_AVAILABLE",
                                 "CL_MEM_OBJECT_ALLOCATION_FAILURE",
                                 "CL_OUT_OF_RESOURCES",
                                 "CL_OUT_OF_HOST_MEMORY",
                                 "CL_PROFILING_INFO_NOT_AVAILABLE",
                                 "CL_MEM_COPY_OVERLAP",
                                 "CL_IMAGE_FORMAT_MISMATCH",
                                 "CL_IMAGE_FORMAT_NOT_SUPPORTED",
                                 "CL_BUILD_PROGRAM_FAILURE",
                                 "CL_MAP_FAILURE",
                                 "CL_MISALIGNED_SUB_BUFFER_OFFSET",
                                 "CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST",
                                 "CL_COMPILE_PROGRAM_FAILURE",
                                 "CL_LINKER_NOT_AVAILABLE",
                                 "CL_LINK_PROGRAM_FAILURE",
                                 "CL_DEVICE_PARTITION_FAILED",
                                 "CL_KERNEL_ARG_INFO_NOT_AVAILABLE",
                                 nullptr,
                                 nullptr,
                                 nullptr,
                                 nullptr,
                                 nullptr,
                                 nullptr,
                                 nullptr,
                                 nullptr,
                                 nullptr,
                                 nullptr,
                                 "CL_INVALID_VALUE",
                                 "CL_INVALID_DEVICE_TYPE",
                                 "CL_INVALID_PLATFORM",
                                 "CL_INVALID_DEVICE",
                                 "CL_INVALID_CONTEXT",
                                 "CL_INVALID_QUEUE_PROPERTIES",
                                 "CL_INVALID_COMMAND_QUEUE",
                                 "CL_INVALID_HOST_PTR",
                                 "CL_INVALID_MEM_OBJECT",
                                 "CL_INVALID_IMAGE_FORMAT_DESCRIPTOR",
                                 "CL_INVALID_IMAGE_SIZE",
                                 "CL_INVALID_SAMPLER",
                                 "CL_INVALID_BINARY",
                                 "CL_INVALID_BUILD_OPTIONS",
                                 "CL_INVALID_PROGRAM",
                                 "CL_INVALID_PROGRAM_EXECUTABLE",
                                 "CL_INVALID_KERNEL_NAME",
                                 "CL_INVALID_KERNEL_DEFINITION",
                                 "CL_INVALID_KERNEL",
                                 "CL_INVALID_ARG_INDEX",
                                 "CL_INVALID_ARG_VALUE",
                                 "CL_INVALID_ARG_SIZE",
                                 "CL_INVALID_KERNEL_ARGS",
                                 "CL_INVALID_WORK_DIMENSION",
                                 "CL_INVALID_WORK_GROUP_SIZE",
                                 "CL_INVALID_WORK_ITEM_SIZE",
                                 "CL_INVALID_GLOBAL_OFFSET",
                                 "CL_INVALID_EVENT_WAIT_LIST",
                                 "CL_INVALID_EVENT",
                                 "CL_INVALID_OPERATION",
                                 "CL_INVALID_GL_OBJECT",
                                 "CL_INVALID_BUFFER_SIZE",
                                 "CL_INVALID_MIP_LEVEL",
                                 "CL_INVALID_GLOBAL_WORK_SIZE",
                                 "CL_INVALID_PROPERTY",
                                 "CL_INVALID_IMAGE_DESCRIPTOR",
                                 "CL_INVALID_COMPILER_OPTIONS",
                                 "CL_INVALID_LINKER_OPTIONS",
                                 "CL_INVALID_DEVICE_PARTITION_COUNT",
                                 "CL_INVALID_PIPE_SIZE",
                                 "CL_INVALID_DEVICE_QUEUE",
                                 "CL_INVALID_SPEC_ID",
                                 "CL_MAX_SIZE_RESTRICTION_EXCEEDED"};

const char *advice(cl_int status) {
  switch (status) {
  case CL_MEM_OBJECT_ALLOCATION_FAILURE: return "; the device is out of memory";
  case CL_INVALID_KERNEL_ARGS: return "; an argument of the kernel has not been set";
  case CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST: return "; the command, or one that it waited for, failed";
  default: return "";
  }
}

} // namespace

std::string status_name(cl_int status) {
  if (status <= 0 && status > -static_cast<cl_int>(std::size(names)) && names[-status]) return names[-status];
  return "OpenCL status " + std::to_string(status);
}

void throw_status(cl_int status, const char *call, std::string_view subject) {
  const auto blame = kernels_to_blame.load();
  throw Error((subject.empty() ? "" : std::string(subject) + ": ") + call + " failed with " + status_name(status) +
                  " (" + std::to_string(status) + ")" + advice(status) + (blame ? blame(status) : ""),
              status, call);
}

} // namespace oclkit::core
