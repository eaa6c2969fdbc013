/* With LD_PRELOAD, this makes a CPU's driver say that it has a GPU. Launches then take a GPU's shape: work-groups that
   combine their results in local memory, interleaved workers, and enough copies of an array to need merging. */
#define _GNU_SOURCE
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <dlfcn.h>

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info name, size_t size, void *value, size_t *needed) {
  __typeof__(&clGetDeviceInfo) real = dlsym(RTLD_NEXT, "clGetDeviceInfo");
  const cl_int status = real(device, name, size, value, needed);
  if (status == CL_SUCCESS && name == CL_DEVICE_TYPE && value) *(cl_device_type *)value = CL_DEVICE_TYPE_GPU;
  return status;
}
