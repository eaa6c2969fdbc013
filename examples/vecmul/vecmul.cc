// Multiplies two vectors element by element: on the host, through global memory, and through local memory.
#include "opencl-helper.hpp"

#include <chrono>
#include <cmath>
#include <iostream>
#include <memory>
#include <random>
#include <sstream>

namespace {

const char *const usage = R"(usage: vecmul COMMANDS [PLATFORM_IDX] [VECTOR_SIZE] [MIN] [MAX] [MARGIN]
COMMANDS are letters: p prints the kernels, c runs on the host, g uses global memory, l local memory.
The defaults are -1 (any platform), 100000, 0, 100 and 0. MARGIN is the largest difference that is accepted.
)";

const std::string source = R"(__kernel void through_global(__global const float *a, __global const float *b,
                             __global float *product, ulong count) {
  const size_t i = get_global_id(0);
  if (i < count) product[i] = a[i] * b[i];
}

__kernel void through_local(__global const float *a, __global const float *b, __global float *product, ulong count,
                            __local float *a_tile, __local float *b_tile) {
  const size_t start = get_group_id(0) * get_local_size(0), mine = get_local_id(0);
  const size_t size = min((size_t)count - start, get_local_size(0));
  event_t copied = async_work_group_copy(a_tile, a + start, size, 0);
  copied = async_work_group_copy(b_tile, b + start, size, copied);
  wait_group_events(1, &copied);
  if (mine < size) product[start + mine] = a_tile[mine] * b_tile[mine];
}
)";

typedef std::vector<cl_float> Vector;

template <class Number> Number argument(const std::vector<std::string> &words, size_t position, Number value) {
  if (position >= words.size()) return value;
  std::istringstream text(words[position]);
  if (!(text >> value) || !text.eof()) throw Error("'" + words[position] + "' is not a number that fits");
  return value;
}

template <class Action> double milliseconds(Action action) {
  const auto start = std::chrono::steady_clock::now();
  action();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

class Multiplier {
public:
  explicit Multiplier(int platform)
      : context_(create_context(1, CL_DEVICE_TYPE_ALL, platform)), device_(first_device(context_)),
        queue_(context_, device_), program_(compile_program(context_, source.data(), source.size())) {
    std::cout << "device: " << device_.getInfo<CL_DEVICE_NAME>() << '\n';
  }

  /// Returns the kernel's time, without the transfers.
  double multiply(bool use_local, const Vector &a, const Vector &b, Vector &product) {
    if (a.empty()) return 0;
    const size_t bytes = a.size() * sizeof(cl_float);
    const cl::Buffer a_buffer(queue_, a.begin(), a.end(), true), b_buffer(queue_, b.begin(), b.end(), true);
    const cl::Buffer result(context_, CL_MEM_WRITE_ONLY, bytes);
    cl::Kernel kernel(program_, use_local ? "through_local" : "through_global");
    const size_t limit = std::min<size_t>(256, kernel.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(device_));
    const size_t group = std::min(highest_pow2(a.size()), limit);
    kernel.setArg(0, a_buffer);
    kernel.setArg(1, b_buffer);
    kernel.setArg(2, result);
    kernel.setArg(3, static_cast<cl_ulong>(a.size()));
    for (cl_uint index = 4; use_local && index < 6; ++index) kernel.setArg(index, cl::Local(group * sizeof(cl_float)));
    const auto launch = [&] {
      queue_.enqueueNDRangeKernel(kernel, cl::NullRange, next_multiple_ge_size(a.size(), group), group);
      queue_.finish();
    };
    launch(); // a driver may compile at the first launch
    const double time = milliseconds(launch);
    queue_.enqueueReadBuffer(result, CL_TRUE, 0, bytes, product.data());
    return time;
  }

private:
  cl::Context context_;
  cl::Device device_;
  cl::CommandQueue queue_;
  cl::Program program_;
};

int run(const std::vector<std::string> &words) {
  const std::string &commands = words[0];
  const long size = argument(words, 2, 100000L);
  const float low = argument(words, 3, 0.0F), high = argument(words, 4, 100.0F), margin = argument(words, 5, 0.0F);
  if (size < 0 || low > high) throw Error("VECTOR_SIZE must not be negative, nor MIN above MAX");
  std::unique_ptr<Multiplier> device;
  if (commands.find_first_of("gl") != std::string::npos) device.reset(new Multiplier(argument(words, 1, -1)));

  std::mt19937 generator;
  std::uniform_real_distribution<float> values(low, high);
  Vector a(size), b(size);
  for (long i = 0; i < size; ++i) a[i] = values(generator), b[i] = values(generator);

  int status = 0;
  for (const char command : commands) {
    if (command == 'p') {
      std::cout << source;
      continue;
    }
    Vector product(size, NAN);
    const auto on_host = [&] {
      std::transform(a.begin(), a.end(), b.begin(), product.begin(), std::multiplies<float>());
    };
    const double time = command == 'c' ? milliseconds(on_host) : device->multiply(command == 'l', a, b, product);
    long wrong = 0;
    for (long i = 0; i < size; ++i) {
      const auto exact = static_cast<float>(static_cast<double>(a[i]) * b[i]);
      wrong += product[i] != exact && !(std::fabs(product[i] - exact) <= margin);
    }
    std::cout << (command == 'c'   ? "host"
                  : command == 'g' ? "global"
                                   : "local")
              << ": " << size - wrong << " of " << size << " right, " << time << " ms\n";
    if (wrong != 0) status = 1;
  }
  return status;
}

} // namespace

int main(int argc, char **argv) {
  const std::vector<std::string> words(argv + 1, argv + argc);
  if (words.empty() || words.size() > 6 || words[0].find_first_not_of("pcgl") != std::string::npos) {
    std::cerr << usage;
    return 2;
  }
  try {
    return run(words);
  } catch (const cl::Error &error) {
    std::cerr << "vecmul: " << error.what() << " (" << error.err() << ")\n";
  } catch (const std::exception &error) {
    std::cerr << "vecmul: " << error.what() << '\n';
  }
  return 1;
}
