// The class OclWrapper, through its one header.
#include "OclWrapper.h"
#include "Timing.h"
#include "check.h"

static_assert(std::is_same<uint, unsigned int>::value && std::is_same<wv_size_t, unsigned long>::value, "");
static_assert(NBUFS == 16 && CPU == 0 && GPU == 1 && ACC == 2 && CL_MEM_READ_MODE == CL_MEM_COPY_HOST_PTR, "");
#ifndef OPENCL_TIMINGS
#error "OPENCL_TIMINGS"
#endif

typedef std::vector<int> Ints;
typedef std::vector<float> Floats;

/// What the current kernel writes to its one argument.
static Ints result(OclWrapper &ocl, int count) {
  Ints out(count);
  Buffer buffer = ocl.makeWriteBuffer(sizeof(int) * count);
  ocl.enqueueNDRange();
  ocl.runKernel(buffer).wait();
  ocl.readBuffer(buffer, sizeof(int) * count, out.data());
  return out;
}

static Floats floats(OclWrapper &ocl, const cl::Buffer &buffer) {
  Floats out(4);
  ocl.readBuffer(buffer, 16, static_cast<const void *>(out.data()));
  return out;
}

static cl_mem_flags flags(const cl::Buffer &buffer) { return buffer.getInfo<CL_MEM_FLAGS>(); }

static void constructors() {
  OclWrapper from_file("kernels.cl", "macros"), with_options("kernels.cl", "macros", "-DEXTRA=3", -1, -1);
  CHECK(result(from_file, 2) == Ints({-1, -1}) && result(with_options, 2) == Ints({-1, 3}));
  OclWrapper old(false, "kernels.cl", "macros", "-DEXTRA=4"), older(0, "other.cl", "answer");
  CHECK(result(old, 2) == Ints({-1, 4}) && result(older, 1) == Ints({42}));

  struct Holder {
    OclWrapper ocl;
  } holder;
  holder.ocl.kernelOpts << "-DEXTRA=" << 5;
  holder.ocl.initOclWrapper("kernels.cl", "macros");
  CHECK(result(holder.ocl, 2) == Ints({-1, 5}));
  holder.ocl = OclWrapper("other.cl", "answer");
  CHECK(result(holder.ocl, 1) == Ints({42}) && holder.ocl.kernel_p == &holder.ocl.kernel);

  // An index of any integer type is an index, and a bool is not.
  OclWrapper *made[] = {new OclWrapper(0u), new OclWrapper(-1, -1), new OclWrapper(true), new OclWrapper(false, 0)};
  for (OclWrapper *ocl : made) {
    ocl->loadKernel("other.cl", "answer");
    CHECK(result(*ocl, 1) == Ints({42}));
    delete ocl;
  }
}

static void programs() {
  OclWrapper ocl;
  CHECK(ocl.getNThreadsHint() == 0 && ocl.getPreferredWorkGroupSizeMultiple() == 0);
  ocl.createQueue();
  ocl.loadKernel("kernels.cl", "macros");
  CHECK(result(ocl, 2) == Ints({-1, -1}));
  ocl.loadKernel("kernels.cl", "nothing", "-DEXTRA=3");
  ocl.loadKernel("macros");
  CHECK(result(ocl, 2) == Ints({-1, 3}));
  ocl.storeBinary("stored.bin");
  ocl.buildProgram("other.cl", "");
  ocl.reloadKernel("answer");
  CHECK(result(ocl, 1) == Ints({42}));
  ocl.kernelOpts << "-DEXTRA=4";
  ocl.setKernelOpts();
  ocl.loadKernel("kernels.cl", "macros");
  CHECK(result(ocl, 2) == Ints({-1, 4}));

  OclWrapper second;
  second.loadBinary("stored.bin");
  second.loadKernel("macros");
  CHECK(result(second, 2) == Ints({-1, 3}));
}

struct German : std::numpunct<char> {
  char do_decimal_point() const override { return ','; }
  char do_thousands_sep() const override { return '.'; }
  std::string do_grouping() const override { return "\3"; }
};

static void options_ignore_the_locale() {
  const std::locale before = std::locale::global(std::locale(std::locale::classic(), new German));
  OclWrapper ocl;
  ocl.kernelOpts << "-DHALF=" << 0.5 << " -DEXTRA=" << 1234567;
  CHECK(ocl.kernelOpts.str() == "-DHALF=0.5 -DEXTRA=1234567");
  std::locale::global(before);
}

static void buffers() {
  OclWrapper ocl;
  float host[] = {1, 2, 3, 4};
  cl::Buffer &first = ocl.makeReadBuffer(sizeof host, host);
  cl::Buffer both = ocl.makeReadWriteBuffer(sizeof host, static_cast<const void *>(host));
  cl::Buffer moded = ocl.makeReadBuffer(sizeof host, host, CL_MEM_READ_ONLY | CL_MEM_READ_MODE);
  host[0] = 9;
  for (int i = 0; i < 300; i++) ocl.makeWriteBuffer(4);
  for (const cl::Buffer &buffer : {first, both, moded}) CHECK(floats(ocl, buffer) == Floats({1, 2, 3, 4}));
  CHECK((flags(first) & CL_MEM_READ_ONLY) && (flags(both) & CL_MEM_READ_WRITE));
  CHECK(flags(ocl.makeWriteBuffer(4)) == CL_MEM_WRITE_ONLY && flags(ocl.makeReadBuffer(4, NULL)) == CL_MEM_READ_ONLY);
  CHECK(ocl.makeReadWriteBuffer(16, host, CL_MEM_USE_HOST_PTR).getInfo<CL_MEM_HOST_PTR>() == host);
  CHECK(ocl.buf_p->getInfo<CL_MEM_HOST_PTR>() == host);

  ocl.writeBuffer(both, 8, host);
  std::vector<cl::Event> written(1);
  cl::Event read;
  float tail[3];
  ocl.writeBuffer(both, false, 12, 4, host, NULL, &written[0]);
  ocl.readBuffer(both, false, 4, 12, tail, &written, &read);
  read.wait();
  CHECK(tail[0] == 2 && tail[1] == 3 && tail[2] == 9 && floats(ocl, both)[0] == 9);

  ocl.loadKernel("kernels.cl", "scale");
  CHECK(ocl.argStatus[1] == 0 && ocl.buf[1] == NULL);
  ocl.makeReadBufferPos(0, 16);
  ocl.makeWriteBufferPos(1, 16);
  ocl.writeBufferPos(0, 16, host);
  ocl.setArg(2, 2.0f);
  ocl.setArg(3, 1);
  CHECK(ocl.enqueueNDRangeRun(4, 2) >= 0.0f);
  ocl.readBufferPos(1, 16, host);
  CHECK(Floats(host, host + 4) == Floats({19, 5, 7, 9}) && floats(ocl, *ocl.buf[1])[0] == 19 && ocl.argStatus[1] == 1);
}

static void launches() {
  OclWrapper ocl("kernels.cl", "where");
  Ints out(8);
  cl::Buffer buffer = ocl.makeReadWriteBuffer(32, out.data());
  const auto now = [&]() -> Ints { return ocl.readBuffer(buffer, 32, out.data()), out; };
  ocl.setArg(0, buffer);
  CHECK(ocl.ncalls == 0 && ocl.enqueueNDRange(cl::NDRange(2, 2), cl::NDRange(2, 1)) == 1 && now() == Ints(8));
  const double before = wsecond();
  const cl::Event event = ocl.kernel_functor(buffer);
  const double milliseconds = ocl.getExecutionTime(event);
  CHECK(milliseconds <= wsecond() - before + 1 && ocl.runKernel.getError() == CL_SUCCESS);
  const cl_ulong nanoseconds =
      event.getProfilingInfo<CL_PROFILING_COMMAND_END>() - event.getProfilingInfo<CL_PROFILING_COMMAND_START>();
  CHECK(std::abs(milliseconds - nanoseconds / 1e6) < 1e-9 &&
        now() == Ints({112000, 112001, 112010, 112011, 0, 0, 0, 0}));

  CHECK(ocl.enqueueNDRangeOffset(cl::NDRange(6), cl::NDRange(2), cl::NDRange(1)) == 2);
  cl::UserEvent gate(*ocl.context_p);
  std::vector<cl::Event> waits(1, gate);
  const cl::Event held = ocl.runKernel(buffer, &waits);
  CHECK(held.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>() > CL_RUNNING);
  gate.setStatus(CL_COMPLETE);
  CHECK(now()[5] == 0 && out[6] == 111006 && out[7] == 111007);

  CHECK(ocl.enqueueNDRangeRun(cl::NDRange(4), cl::NDRange(4)) == ocl.ncalls && now()[3] == 114003);
  ocl.enqueueNDRangeRun();
  CHECK(now()[0] == 111000 && ocl.enqueueNDRangeRun(0, 0) == 0.0f);

  cl::CommandQueue own(*ocl.context_p, ocl.devices[ocl.deviceIdx]);
  OclKernelFunctor(ocl.kernel, own, cl::NullRange, cl::NDRange(2), cl::NDRange(2))(buffer).wait();
  bindKernel(ocl.kernel, own, cl::NDRange(2), cl::NDRange(3), cl::NDRange(3))(buffer).wait();
  CHECK(now()[1] == 112001 && out[4] == 113004);
  bindKernel(ocl.kernel, ocl.queue, cl::NDRange(8), cl::NDRange(8))();
  CHECK(now()[7] == 118007);

  ocl.loadKernel("many");
  ocl.enqueueNDRange();
  const cl_int2 pair = {{3, 4}};
  cl_long sum = 0;
  ocl.runKernel(buffer, cl_char(-1), cl_uchar(200), cl_short(-3), cl_ushort(40000), -5, 6u, cl_long(1) << 40,
                cl_ulong(8), 9.0f, pair, cl::Local(4), 10, 11, 12);
  ocl.readBuffer(buffer, 8, &sum);
  CHECK(sum == (cl_long(1) << 40) + 40259);
}

static void members() {
  OclWrapper ocl("other.cl", "answer");
  const cl::Device device = ocl.devices[ocl.deviceIdx];
  cl::Buffer buffer(*ocl.context_p, CL_MEM_READ_WRITE, 4);
  int out = 0;
  CHECK(ocl.kernel_p == &ocl.kernel && ocl.queue_p == &ocl.queue);
  checkErr(ocl.kernel.setArg(0, buffer), "setArg");
  checkErr(ocl.queue_p->enqueueNDRangeKernel(*ocl.kernel_p, cl::NullRange, cl::NDRange(1)), "enqueue");
  ocl.readBuffer(buffer, 4, &out);
  CHECK(out == 42 && ocl.program_p->getBuildInfo<CL_PROGRAM_BUILD_STATUS>(device) == CL_BUILD_SUCCESS);
  CHECK(ocl.queue.getInfo<CL_QUEUE_PROPERTIES>() == CL_QUEUE_PROFILING_ENABLE);
  CHECK(ocl.queue.getInfo<CL_QUEUE_DEVICE>()() == device());

  // A kernel that the program makes itself becomes the current one.
  cl::Program program(*ocl.context_p, "__kernel void mine(__global int *out) { *out = 7; }", true);
  cl::Kernel mine(program, "mine");
  ocl.kernel_p = &mine;
  CHECK(result(ocl, 1) == Ints({7}));
  ocl.loadKernel("answer");
  CHECK(result(ocl, 1) == Ints({42}));

  std::vector<cl::Platform> platforms;
  cl::Platform::get(&platforms);
  CHECK(ocl.nPlatforms == int(platforms.size()));
  CHECK(platforms[ocl.platformIdx]() == cl::Platform(device.getInfo<CL_DEVICE_PLATFORM>())());
  CHECK(ocl.getMaxComputeUnits() == int(device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>()));
  CHECK(ocl.getGlobalMemSize() == device.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>() / 1048576);
  CHECK(ocl.getLocalMemSize() == device.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>() / 1024);
  CHECK(ocl.getGlobalMemCacheType() == int(device.getInfo<CL_DEVICE_GLOBAL_MEM_CACHE_TYPE>()));
  CHECK(ocl.getWorkGroupSize() == ocl.kernel.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(device));
  const size_t multiple = ocl.kernel.getWorkGroupInfo<CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE>(device);
  CHECK(ocl.getNThreadsHint() == multiple && ocl.getPreferredWorkGroupSizeMultiple() == multiple);

  DeviceInfo &info = ocl.deviceInfo;
  const cl_device_type type = device.getInfo<CL_DEVICE_TYPE>();
  CHECK(info.max_compute_units(device) == device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>());
  CHECK(info.global_mem_max_alloc_size(device) == device.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>());
  CHECK(info.max_work_group_size(device) == device.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>());
  CHECK(info.is_little_endian(device) == bool(device.getInfo<CL_DEVICE_ENDIAN_LITTLE>()));
  CHECK(info.isCPU(device) == bool(type & CL_DEVICE_TYPE_CPU) && info.isGPU(device) == bool(type & CL_DEVICE_TYPE_GPU));
  CHECK(info.isACC(device) == bool(type & CL_DEVICE_TYPE_ACCELERATOR));
  info.show(device);
}

int main() {
  constructors();
  programs();
  options_ignore_the_locale();
  buffers();
  launches();
  members();
  timeval now;
  gettimeofday(&now, NULL);
  CHECK(wsecond() / 1000 >= now.tv_sec && wsecond() / 1000 < now.tv_sec + 600);
  std::cout << "checked\n";
}
