/* PoCL 3.1 joins a work-item's two stores into one, after a load of what the first of them wrote. */
#include "device.h"

int main(void) {
  const char *text = "kernel void bug(global int *from, global int *to) {"
                     "  size_t i = get_global_id(0); to[2 * i] = 5; to[2 * i + 1] = from[2 * i]; }";
  cl_int status, data[2048] = {0};
  cl_device_id device = find_device("Portable");
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
  check(status, "clCreateContext");
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
  cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof data, data, NULL);
  cl_program program = clCreateProgramWithSource(context, 1, &text, NULL, NULL);
  check(clBuildProgram(program, 1, &device, "", NULL, NULL), "clBuildProgram");
  cl_kernel kernel = clCreateKernel(program, "bug", &status);
  check(status, "clCreateKernel");
  for (cl_uint i = 0; i < 2; ++i) check(clSetKernelArg(kernel, i, sizeof buffer, &buffer), "clSetKernelArg");
  check(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &(size_t){1024}, &(size_t){64}, 0, NULL, NULL), "the launch");
  check(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof data, data, 0, NULL, NULL), "clEnqueueReadBuffer");
  printf("got %d, and 5 is right\n", data[1]);
  return data[1] != 5;
}
