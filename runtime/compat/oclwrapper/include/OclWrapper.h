// One device, one in-order profiling queue, and one current program and kernel. Sizes are bytes, times milliseconds.
// An error prints "ERROR: ..." and exits with status 1.
#ifndef OCLWRAPPER_H
#define OCLWRAPPER_H

#include "oclwrapper/members.h"
#ifndef OCLWRAPPER_NO_USING_CL
#include "oclwrapper/names.h"
#endif

#include <fstream>
#include <sys/time.h>

#ifndef OPENCL_TIMINGS
#define OPENCL_TIMINGS
#endif

#ifndef CL_MEM_READ_MODE
#if defined(MRMODE) && MRMODE == 1
#define CL_MEM_READ_MODE (CL_MEM_COPY_HOST_PTR | CL_MEM_ALLOC_HOST_PTR)
#elif defined(MRMODE) && MRMODE == 2
#define CL_MEM_READ_MODE CL_MEM_USE_HOST_PTR
#else
#define CL_MEM_READ_MODE CL_MEM_COPY_HOST_PTR
#endif
#endif

typedef unsigned int uint;
typedef unsigned long wv_size_t;
enum DeviceType { CPU, GPU, ACC };

/// The wall clock, in milliseconds. A program may define either of these itself.
double wsecond();
void checkErr(cl_int err, const char *name);

class OclWrapper : public oclkit_wrapper::Members {
  template <class Type> using IfBool = typename std::enable_if<std::is_same<Type, bool>::value>::type;
  template <class Type> using IfNumber = typename std::enable_if<std::is_integral<Type>::value>::type;

public:
  /// A device index counts the devices of one type on one platform. -1 is automatic.
  OclWrapper(int device = -1, int platform = -1) : Members(open(0, platform, device)) {}
  OclWrapper(const char *file, const char *name, const char *options = "", int device = -1, int platform = -1)
      : OclWrapper(device, platform) {
    initOclWrapper(file, name, options);
  }
  template <class Flag, class = IfBool<Flag>>
  OclWrapper(Flag use_gpu, int device = -1) : Members(open(type_of(use_gpu ? GPU : CPU), -1, device)) {}
  template <class Flag, class = IfNumber<Flag>>
  OclWrapper(Flag use_gpu, const char *file, const char *name, const char *options = "") : OclWrapper(use_gpu != 0) {
    initOclWrapper(file, name, options);
  }
  /// Without this and the like forms of selectDevice, a DeviceType would be taken for an index.
  OclWrapper(DeviceType type, int device = -1) : Members(open(type_of(type), -1, device)) {}
  /// Takes over a session that the C interface has opened.
  explicit OclWrapper(oclkit_wrapper::Session &session) : Members(&session) {}

  void initOclWrapper(const char *file, const char *name, const char *options = "") {
    session_->load(file, name, options && *options ? options : kernelOpts.str().c_str());
    take_program();
    take_kernel();
  }

  void selectDevice(int device = -1) { select(0, -1, device); }
  void selectDevice(int platform, int device) { select(0, platform, device); }
  void selectDevice(int platform, int device, DeviceType type) { select(type_of(type), platform, device); }
  void selectDevice(DeviceType type, int device = -1) { selectDevice(-1, device, type); }
  void selectDevice(int platform, DeviceType type) { selectDevice(platform, -1, type); }
  void selectCPU() { selectDevice(-1, -1, CPU); }
  void selectGPU() { selectDevice(-1, -1, GPU); }
  void selectACC() { selectDevice(-1, -1, ACC); }
  /// Choosing a device has already made its queue.
  void createQueue() { *(queue_p = &queue) = cl::CommandQueue(session_->handles().queue, true); }

  bool hasCPU(int platform) const { return nDevices(platform, "CPU") > 0; }
  bool hasGPU(int platform) const { return nDevices(platform, "GPU") > 0; }
  bool hasACC(int platform) const { return nDevices(platform, "ACC") > 0; }
  int nDevices(int platform, const std::string &type) const {
    const cl_device_type other = type == "ACC" ? type_of(ACC) : CL_DEVICE_TYPE_ALL;
    return oclkit_wrapper::count_devices(platform, type == "CPU" ? type_of(CPU) : type == "GPU" ? type_of(GPU) : other);
  }

  void setKernelOpts() { options_ = kernelOpts.str(); }
  void buildProgram(const char *file, const char *options) { session_->build(file, options), take_program(); }
  void loadKernel(const char *name) { session_->load_kernel((*program_p)(), name), take_kernel(); }
  void loadKernel(const char *file, const char *name) { loadKernel(file, name, options_.c_str()); }
  void loadKernel(const char *file, const char *name, const char *options) {
    buildProgram(file, options);
    loadKernel(name);
  }
  void reloadKernel(const char *name) { loadKernel(name); }
  void storeBinary(const char *path) { session_->store_binary((*program_p)(), path); }
  void loadBinary(const char *path) { session_->load_binary(path), take_program(); }

  /// "Read" and "write" are the kernel's view. The reference lasts as long as the wrapper.
  cl::Buffer &makeReadBuffer(std::size_t bytes, const void *host = nullptr, cl_mem_flags flags = CL_MEM_READ_ONLY) {
    return keep(oclkit_wrapper::make_buffer((*context_p)(), flags, bytes, host));
  }
  cl::Buffer &makeReadWriteBuffer(std::size_t bytes, const void *host = nullptr,
                                  cl_mem_flags flags = CL_MEM_READ_WRITE) {
    return makeReadBuffer(bytes, host, flags);
  }
  cl::Buffer &makeWriteBuffer(std::size_t bytes) { return makeReadBuffer(bytes, nullptr, CL_MEM_WRITE_ONLY); }

  void writeBuffer(const cl::Buffer &buffer, std::size_t bytes, const void *host) {
    writeBuffer(buffer, true, 0, bytes, host);
  }
  void readBuffer(const cl::Buffer &buffer, std::size_t bytes, const void *host) {
    readBuffer(buffer, true, 0, bytes, host);
  }
  void writeBuffer(const cl::Buffer &buffer, bool blocking, wv_size_t offset, wv_size_t bytes, const void *host,
                   const std::vector<cl::Event> *after = nullptr, cl::Event *event = nullptr) {
    transfer(oclkit_wrapper::Direction::write, buffer, blocking, offset, bytes, host, after, event);
  }
  void readBuffer(const cl::Buffer &buffer, bool blocking, wv_size_t offset, wv_size_t bytes, const void *host,
                  const std::vector<cl::Event> *after = nullptr, cl::Event *event = nullptr) {
    transfer(oclkit_wrapper::Direction::read, buffer, blocking, offset, bytes, host, after, event);
  }

  /// These keep the buffer in `buf[position]`, and make it that argument.
  void makeReadBufferPos(int position, std::size_t bytes) { place(position, makeReadBuffer(bytes)); }
  void makeWriteBufferPos(int position, std::size_t bytes) { place(position, makeWriteBuffer(bytes)); }
  void writeBufferPos(int position, std::size_t bytes, const void *host) { writeBuffer(placed(position), bytes, host); }
  void readBufferPos(int position, std::size_t bytes, const void *host) { readBuffer(placed(position), bytes, host); }

  void setArg(unsigned index, const cl::Buffer &buffer) {
    oclkit_wrapper::set_argument(current_kernel(), index, buffer);
  }
  void setArg(unsigned index, int value) { oclkit_wrapper::set_argument(current_kernel(), index, value); }
  void setArg(unsigned index, float value) { oclkit_wrapper::set_argument(current_kernel(), index, value); }

  /// These launch nothing: they bind the current kernel, the queue and the ranges to `runKernel`.
  int enqueueNDRange(const cl::NDRange &global = cl::NDRange(1), const cl::NDRange &local = cl::NullRange) {
    return enqueueNDRangeOffset(cl::NullRange, global, local);
  }
  int enqueueNDRangeOffset(const cl::NDRange &offset = cl::NDRange(0), const cl::NDRange &global = cl::NDRange(1),
                           const cl::NDRange &local = cl::NullRange) {
    kernel_functor = runKernel = bindKernel(*kernel_p, *queue_p, offset, global, local);
    return ++ncalls;
  }

  /// These launch with the arguments already set, and wait. The second returns the kernel's time.
  int enqueueNDRangeRun(const cl::NDRange &global, const cl::NDRange &local = cl::NullRange) {
    oclkit_wrapper::run(current_queue(), current_kernel(), oclkit_wrapper::sizes(global), oclkit_wrapper::sizes(local));
    return ++ncalls;
  }
  float enqueueNDRangeRun(std::size_t global = 1, std::size_t local = 0) {
    ++ncalls;
    return oclkit_wrapper::run(current_queue(), current_kernel(), {1, &global}, {1, &local});
  }

  double getExecutionTime(const cl::Event &event) const { return oclkit_wrapper::milliseconds(event()); }

  int getMaxComputeUnits() const { return static_cast<int>(deviceInfo.max_compute_units(chosen())); }
  int getGlobalMemCacheType() const { return static_cast<int>(deviceInfo.global_mem_cache_type(chosen())); }
  unsigned long getGlobalMemSize() const { return deviceInfo.global_mem_size(chosen()); } ///< MiB
  unsigned long getLocalMemSize() const { return deviceInfo.local_mem_size(chosen()); }   ///< KiB
  void showDeviceInfo() const { oclkit_wrapper::report_device(chosen()()); }

  /// For the current kernel; 0 if there is none.
  wv_size_t getWorkGroupSize() const {
    return oclkit_wrapper::work_group_value(current_queue(), current_kernel(), CL_KERNEL_WORK_GROUP_SIZE);
  }
  wv_size_t getPreferredWorkGroupSizeMultiple() const {
    return oclkit_wrapper::work_group_value(current_queue(), current_kernel(),
                                            CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE);
  }
  wv_size_t getNThreadsHint() const { return getPreferredWorkGroupSizeMultiple(); }

private:
  static oclkit_wrapper::Session *open(cl_device_type type, int platform, int device) {
    return oclkit_wrapper::open_session(oclkit_wrapper::macro_settings, type, platform, device);
  }

  static cl_device_type type_of(DeviceType type) {
    return type == CPU ? CL_DEVICE_TYPE_CPU : type == GPU ? CL_DEVICE_TYPE_GPU : CL_DEVICE_TYPE_ACCELERATOR;
  }

  cl::Device chosen() const {
    const oclkit_wrapper::Handles now = session_->handles();
    return cl::Device(now.devices[now.device_index], true);
  }

  void transfer(oclkit_wrapper::Direction direction, const cl::Buffer &buffer, bool blocking, std::size_t offset,
                std::size_t bytes, const void *host, const std::vector<cl::Event> *after, cl::Event *event) {
    cl_event made = nullptr;
    oclkit_wrapper::transfer(direction, current_queue(), buffer(), blocking, offset, bytes, host,
                             oclkit_wrapper::events(after, event ? &made : nullptr));
    if (event) *event = cl::Event(made);
  }

  cl::Buffer *&slot(int position) {
    if (position < 0 || position >= NBUFS)
      oclkit_wrapper::fail("buffer position " + std::to_string(position) + " is not in 0 to " +
                               std::to_string(NBUFS - 1),
                           CL_INVALID_ARG_INDEX);
    return buf[position];
  }

  void place(int position, cl::Buffer &buffer) {
    slot(position) = &buffer;
    argStatus[position] = 1;
    setArg(static_cast<unsigned>(position), buffer);
  }

  cl::Buffer &placed(int position) {
    if (!slot(position))
      oclkit_wrapper::fail("buf[" + std::to_string(position) +
                               "] is empty: call makeReadBufferPos or makeWriteBufferPos",
                           CL_INVALID_MEM_OBJECT);
    return *buf[position];
  }
};

/// The C interface calls this, if it is linked in, so that its handles are whole objects of this class.
extern "C" __attribute__((used, visibility("default"))) inline oclkit_wrapper::Face *
oclkit_wrapper_make_object(oclkit_wrapper::Session &session) {
  return new OclWrapper(session);
}

#endif
