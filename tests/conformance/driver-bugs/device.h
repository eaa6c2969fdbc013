/* The reproducers use no part of OclKit. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <err.h>
#include <stdio.h>
#include <string.h>

static void check(cl_int status, const char *step) {
  if (status != CL_SUCCESS) errx(1, "%s failed with %d", step, status);
}

static cl_device_id find_device(const char *wanted) {
  cl_platform_id platforms[16];
  cl_uint count = 0;
  clGetPlatformIDs(16, platforms, &count);
  for (cl_uint i = 0; i < count && i < 16; i++) {
    char name[256] = "";
    cl_device_id device;
    clGetPlatformInfo(platforms[i], CL_PLATFORM_NAME, sizeof name, name, NULL);
    if (strstr(name, wanted) && !clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, 1, &device, NULL)) return device;
  }
  errx(2, "no platform named '%s' has a device", wanted);
}
