// opencl-helper. With COUNT TYPE PLATFORM it names the devices of that context; otherwise it checks the rest.
#include "opencl-helper.hpp"

#include "check.h"

template <class Action> static std::string failure(Action action) {
  try {
    action();
  } catch (cl::Error &error) {
    return "cl::Error " + std::to_string(error.err()) + ": " + error.what();
  } catch (Error &error) {
    return "Error " + std::to_string(error.code()) + ": " + error.what();
  }
  return "";
}

static void numbers() {
  CHECK(highest_pow2(0) == 1 && highest_pow2(1) == 1 && highest_pow2(64) == 64 && highest_pow2(65) == 128);
  CHECK(next_multiple_ge_size(0, 6) == 6 && next_multiple_ge_size(12, 6) == 12 && next_multiple_ge_size(13, 6) == 18);
  CHECK(!failure([] { highest_pow2(-1); }).empty() && !failure([] { next_multiple_ge_size(1, 0); }).empty());
  CHECK(Error().what() == std::string() && Error("a").what() + std::string(Error(std::string("b")).what()) == "ab");
}

static void programs() {
  const context_callback_f callback = [](const char *, const void *, size_t, void *) {};
  cl::Context context = create_context(0, CL_DEVICE_TYPE_ALL, -1, callback, nullptr);
  const std::string source = "kernel void put(global cl_int *out) { *out = VALUE; } and this is past the end";
  const cl::Program program =
      compile_program(context, source.c_str(), source.find('}') + 1, "-cl-std=CL1.1 -w -Dcl_int=int -DVALUE=42");
  for (const cl::Device &device : context.getInfo<CL_CONTEXT_DEVICES>()) {
    cl::CommandQueue queue(context, device);
    cl::Buffer buffer(context, CL_MEM_WRITE_ONLY, sizeof(cl_int));
    cl::Kernel kernel(program, "put");
    kernel.setArg(0, buffer);
    queue.enqueueNDRangeKernel(kernel, cl::NullRange, cl::NDRange(1));
    cl_int value = 0;
    queue.enqueueReadBuffer(buffer, CL_TRUE, 0, sizeof value, &value);
    CHECK(value == 42);
  }
  const std::string message = failure([&] { compile_program(context, "\nkernel void k() { oops; }", 0); });
  CHECK(message.find("cl::Error -11") == 0 && message.find("source.cl:2") != std::string::npos);

  const cl::Platform platform(first_device(context).getInfo<CL_DEVICE_PLATFORM>());
  std::vector<cl::Device> all, found(1);
  platform.getDevices(CL_DEVICE_TYPE_ALL, &all);
  CHECK(filter_devices(platform, found, 1) && found.size() == 2 && found[1]() == all[0]());
  CHECK(!filter_devices(platform, found, 0, CL_DEVICE_TYPE_ACCELERATOR) && found.size() == 2);
  CHECK(filter_devices(platform, found) && found.size() == 2 + all.size());
}

int main(int argc, char **argv) {
  if (argc != 4) return numbers(), programs(), 0;
  std::puts(failure([&] {
              const cl::Context context = create_context(std::atoi(argv[1]), std::atol(argv[2]), std::atoi(argv[3]));
              for (const cl::Device &device : context.getInfo<CL_CONTEXT_DEVICES>())
                std::printf("%s,", device.getInfo<CL_DEVICE_NAME>().c_str());
            }).c_str());
}
