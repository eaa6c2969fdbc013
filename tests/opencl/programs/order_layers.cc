// Runs by_global_id of the source that it is given, through the two ways in which the older interfaces build one.
#include <opencl-helper.hpp>
#include <telajax.h>

#include <cstdio>

namespace {

int second_element(const cl::CommandQueue &queue, cl::Kernel kernel) {
  std::vector<int> values(2048);
  const cl::Buffer x(queue, values.begin(), values.end(), false);
  kernel.setArg(0, x);
  kernel.setArg(1, x);
  queue.enqueueNDRangeKernel(kernel, cl::NullRange, 1024, 64);
  cl::copy(queue, x, values.begin(), values.end());
  return values[1];
}

} // namespace

int main(int, char **words) {
  cl::Context context = create_context(1);
  const cl::Kernel helpers(compile_program(context, words[1], 0), "by_global_id");
  std::printf("helper %d\n", second_element(cl::CommandQueue(context), helpers));

  int error = 0;
  device_t device = telajax_device_init(0, nullptr, &error);
  const wrapper_t wrapper = telajax_wrapper_build("by_global_id", words[1], nullptr, &device, &error);
  const kernel_t kernel = telajax_kernel_build("", "", nullptr, &wrapper, &device, &error);
  std::printf("telajax %d\n", second_element(cl::CommandQueue(device._queue, true), cl::Kernel(kernel._kernel, true)));
  return error;
}
