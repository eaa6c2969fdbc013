/* In a large work-group, PoCL 3.1 does not give a private variable the alignment that it asks for. */
#include "device.h"

static const char *text = "__attribute__((noinline)) ulong offset(void *volatile p) { return (ulong)p % 4096; }\n"
                          "__kernel void bug(__global ulong *offsets) {\n"
                          "  int page __attribute__((aligned(4096))) = 1;\n"
                          "  offsets[get_global_id(0)] = offset(&page);\n"
                          "}\n";

int main(void) {
  cl_int status;
  cl_ulong offsets[64], any = 0;
  const size_t count = sizeof offsets / sizeof *offsets;
  cl_device_id device = find_device("Portable Computing Language");
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
  check(status, "clCreateContext");
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
  cl_mem buffer = clCreateBuffer(context, 0, sizeof offsets, NULL, NULL);
  cl_program program = clCreateProgramWithSource(context, 1, &text, NULL, NULL);
  check(clBuildProgram(program, 1, &device, "", NULL, NULL), "clBuildProgram");
  cl_kernel kernel = clCreateKernel(program, "bug", &status);
  check(status, "clCreateKernel");
  check(clSetKernelArg(kernel, 0, sizeof buffer, &buffer), "clSetKernelArg");
  check(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &count, &count, 0, NULL, NULL), "clEnqueueNDRangeKernel");
  check(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof offsets, offsets, 0, NULL, NULL), "clEnqueueReadBuffer");
  for (size_t i = 0; i < count; i++) any |= offsets[i];
  printf("got %#lx, and 0 is right\n", any);
  return any != 0;
}
