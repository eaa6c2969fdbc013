/* Preloaded, it makes a CPU's driver look like one that may move buffers. HIDE_SVM takes shared virtual memory too. */
#define _GNU_SOURCE
#define CL_TARGET_OPENCL_VERSION 200
#include <CL/cl.h>
#include <dlfcn.h>
#include <stdlib.h>

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info key, size_t room, void *value, size_t *size) {
  __typeof__(clGetDeviceInfo) *real = dlsym(RTLD_NEXT, "clGetDeviceInfo");
  const cl_int status = real(device, key, room, value, size);
  if (value && key == CL_DEVICE_EXECUTION_CAPABILITIES) *(cl_bitfield *)value = CL_EXEC_KERNEL;
  if (value && key == CL_DEVICE_SVM_CAPABILITIES && getenv("HIDE_SVM")) *(cl_bitfield *)value = 0;
  return status;
}
