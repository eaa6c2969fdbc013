/* Runs a reproducer's kernel `bug` as one work-item on the first device of a platform.
   The kernel leaves its result in data[0], and the right one in data[1]. The rest is zeros. */
#include "device.h"

int main(int argc, char **argv) {
  if (argc != 3) errx(2, "usage: run PLATFORM FILE.cl");
  static char text[1 << 16];
  FILE *file = fopen(argv[2], "r");
  if (!file || !fread(text, 1, sizeof text - 1, file)) err(2, "%s", argv[2]);

  cl_int status;
  cl_long data[64] = {0, -1}; /* unequal, in case the kernel does nothing */
  cl_device_id device = find_device(argv[1]);
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
  check(status, "clCreateContext");
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
  cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof data, data, NULL);
  cl_program program = clCreateProgramWithSource(context, 1, &(const char *){text}, NULL, NULL);
  check(clBuildProgram(program, 1, &device, "", NULL, NULL), "clBuildProgram");
  cl_kernel kernel = clCreateKernel(program, "bug", &status);
  check(status, "clCreateKernel");
  check(clSetKernelArg(kernel, 0, sizeof buffer, &buffer), "clSetKernelArg");
  check(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &(size_t){1}, NULL, 0, NULL, NULL), "clEnqueueNDRangeKernel");
  check(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof data, data, 0, NULL, NULL), "clEnqueueReadBuffer");
  printf("got %#lx, and %#lx is right\n", data[0], data[1]);
  return data[0] != data[1];
}
