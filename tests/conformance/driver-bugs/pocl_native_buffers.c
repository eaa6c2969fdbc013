/* PoCL 3.1 gives a native kernel the addresses of its buffers in the order of their creation, not of the list. */
#include "device.h"

static int seen;

static void CL_CALLBACK read_first(void *block) { seen = **(int **)block; }

int main(void) {
  cl_device_id device = find_device("Portable Computing Language");
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
  cl_mem older = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof(int), &(int){1}, NULL);
  cl_mem newer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof(int), &(int){2}, NULL);
  cl_mem list[] = {newer, older}, block[] = {newer, older};
  const void *places[] = {&block[0], &block[1]};
  check(clEnqueueNativeKernel(queue, read_first, block, sizeof block, 2, list, places, 0, NULL, NULL),
        "clEnqueueNativeKernel");
  check(clFinish(queue), "clFinish");
  printf("got %d, and 2 is right\n", seen);
  return seen != 2;
}
