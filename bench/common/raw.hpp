// The OpenCL C API as a peer would use it, with nothing of OclKit.
#pragma once

#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 120
#endif
#include <CL/cl.h>

#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <memory>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

namespace bench::raw {

using Memory = std::shared_ptr<_cl_mem>;
using Program = std::shared_ptr<_cl_program>;
using Kernel = std::shared_ptr<_cl_kernel>;

inline void check(cl_int status, const char *call) {
  if (status != CL_SUCCESS) throw std::runtime_error(std::string(call) + " returned " + std::to_string(status));
}

inline std::vector<cl_platform_id> platforms() {
  cl_uint count = 0;
  check(clGetPlatformIDs(0, nullptr, &count), "clGetPlatformIDs");
  std::vector<cl_platform_id> all(count);
  check(clGetPlatformIDs(count, all.data(), nullptr), "clGetPlatformIDs");
  return all;
}

inline std::vector<cl_device_id> devices(cl_platform_id platform) {
  cl_uint count = 0;
  if (clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, nullptr, &count) != CL_SUCCESS || count == 0) return {};
  std::vector<cl_device_id> all(count);
  check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, count, all.data(), nullptr), "clGetDeviceIDs");
  return all;
}

/// The device that OclKit chose, whose indices the harness passes on.
inline cl_device_id chosen_device() {
  const char *indices = std::getenv("BENCH_DEVICE");
  unsigned platform = 0, device = 0;
  if (!indices || std::sscanf(indices, "%u:%u", &platform, &device) != 2)
    throw std::runtime_error("BENCH_DEVICE must be PLATFORM:DEVICE");
  return devices(platforms().at(platform)).at(device);
}

template <class T> T query(cl_device_id device, cl_device_info name) {
  T value{};
  check(clGetDeviceInfo(device, name, sizeof value, &value, nullptr), "clGetDeviceInfo");
  return value;
}

inline std::string read_file(const std::string &path) {
  std::ostringstream text;
  if (!(text << std::ifstream(path).rdbuf())) throw std::runtime_error("cannot read " + path);
  return text.str();
}

/// A context and an in-order queue, which last as long as the process.
struct Queue {
  cl_device_id device = chosen_device();
  cl_context context;
  cl_command_queue queue;

  Queue() {
    cl_int status;
    context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, &status);
    check(status, "clCreateContext");
    queue = clCreateCommandQueue(context, device, 0, &status);
    check(status, "clCreateCommandQueue");
  }

  Memory buffer(std::size_t bytes, cl_mem_flags flags = CL_MEM_READ_WRITE, void *host = nullptr) const {
    cl_int status;
    cl_mem memory = clCreateBuffer(context, flags, bytes, host, &status);
    check(status, "clCreateBuffer");
    return {memory, clReleaseMemObject};
  }

  Program build(const std::string &source, const std::string &options = "") const {
    cl_int status;
    const char *text = source.c_str();
    cl_program created = clCreateProgramWithSource(context, 1, &text, nullptr, &status);
    check(status, "clCreateProgramWithSource");
    Program program(created, clReleaseProgram);
    status = clBuildProgram(created, 1, &device, options.c_str(), nullptr, nullptr);
    if (status == CL_SUCCESS) return program;
    std::vector<char> log(1 << 20);
    clGetProgramBuildInfo(created, device, CL_PROGRAM_BUILD_LOG, log.size() - 1, log.data(), nullptr);
    throw std::runtime_error("clBuildProgram returned " + std::to_string(status) + ": " + log.data());
  }

  void write(const Memory &memory, const void *data, std::size_t bytes) const {
    check(clEnqueueWriteBuffer(queue, memory.get(), CL_TRUE, 0, bytes, data, 0, nullptr, nullptr),
          "clEnqueueWriteBuffer");
  }
  void read(const Memory &memory, void *data, std::size_t bytes) const {
    check(clEnqueueReadBuffer(queue, memory.get(), CL_TRUE, 0, bytes, data, 0, nullptr, nullptr),
          "clEnqueueReadBuffer");
  }
  void launch(const Kernel &kernel, cl_uint dimensions, const std::size_t *global, const std::size_t *local) const {
    check(clEnqueueNDRangeKernel(queue, kernel.get(), dimensions, nullptr, global, local, 0, nullptr, nullptr),
          "clEnqueueNDRangeKernel");
  }
  void finish() const { check(clFinish(queue), "clFinish"); }
};

inline Kernel kernel(const Program &program, const std::string &name) {
  cl_int status;
  cl_kernel created = clCreateKernel(program.get(), name.c_str(), &status);
  check(status, "clCreateKernel");
  return {created, clReleaseKernel};
}

inline void set_argument(const Kernel &kernel, cl_uint position, const void *value, std::size_t bytes) {
  check(clSetKernelArg(kernel.get(), position, bytes, value), "clSetKernelArg");
}

inline void set_argument(const Kernel &kernel, cl_uint position, const Memory &memory) {
  cl_mem handle = memory.get();
  set_argument(kernel, position, &handle, sizeof handle);
}

} // namespace bench::raw
