// OclWrapper's data, and what keeps it in step with the session.
#ifndef OCLWRAPPER_MEMBERS_H
#define OCLWRAPPER_MEMBERS_H

#include "../DeviceInfo.h"
#include "../OclKernelFunctor.h"
#include "../PlatformInfo.h"
#include "defaults.h"

#include <list>
#include <sstream>

#ifndef NBUFS
#define NBUFS 16
#endif

namespace oclkit_wrapper {

class Members : public Face {
public:
  std::vector<cl::Device> devices; ///< those of the chosen type on the chosen platform
  int deviceIdx = 0, platformIdx = 0, nPlatforms = 0, ncalls = 0;
  DeviceInfo deviceInfo;
  PlatformInfo platformInfo;
  std::ostringstream kernelOpts;

  cl::Kernel kernel;
  cl::CommandQueue queue;
  OclKernelFunctor runKernel, kernel_functor;
  // A program may point these at objects of its own, which the methods then use.
  cl::Kernel *kernel_p = &kernel;
  cl::CommandQueue *queue_p = &queue;
  cl::Context *context_p = &context_;
  cl::Program *program_p = &program_;

  cl::Buffer *buf_p = nullptr; ///< the newest buffer
  cl::Buffer *buf[NBUFS] = {};
  int argStatus[NBUFS] = {}; ///< 1 where `buf` holds a buffer

  cl_command_queue current_queue() const override { return (*queue_p)(); }
  cl_kernel current_kernel() const override { return (*kernel_p)(); }

protected:
  explicit Members(Session *session) : Face(session) {
    kernelOpts.imbue(std::locale::classic()); // or 0.5 could become "0,5"
    take_device();
  }
  Members(Members &&other) : Face(nullptr) { swap(other); }
  Members &operator=(Members &&other) { return swap(other), *this; }

  ~Members() {
    if (!session_) return;
    if (session_->driver_usable()) {
      Defaults::replace(session_->handles().queue, nullptr);
      return;
    }
    // A static object can outlive the driver.
    kernel() = nullptr, queue() = nullptr, context_() = nullptr, program_() = nullptr;
    runKernel.abandon(), kernel_functor.abandon();
    for (cl::Device &device : devices) device() = nullptr;
    for (cl::Buffer &buffer : buffers_) buffer() = nullptr;
  }

  void select(cl_device_type type, int platform, int device) {
    Defaults::replace(session_->handles().queue, nullptr);
    session_->select(type, platform, device);
    take_device();
  }

  void take_program() { *(program_p = &program_) = cl::Program(session_->handles().program, true); }

  void take_kernel() { *(kernel_p = &kernel) = cl::Kernel(session_->handles().kernel, true); }

  cl::Buffer &keep(cl_mem buffer) {
    buffers_.emplace_back(buffer);
    return *(buf_p = &buffers_.back());
  }

  std::string options_; ///< for a loadKernel that is given none

private:
  void take_device() {
    const Handles now = session_->handles();
    devices.clear();
    for (int i = 0; i < now.device_count; ++i) devices.emplace_back(now.devices[i], true);
    deviceIdx = now.device_index, platformIdx = now.platform_index, nPlatforms = now.platform_count;
    *(context_p = &context_) = cl::Context(now.context, true);
    *(queue_p = &queue) = cl::CommandQueue(now.queue, true);
    take_program();
    take_kernel();
    Defaults::replace(nullptr, now.queue);
  }

  template <class Object> void swap_pointed(Members &other, Object Members::*object, Object *Members::*pointer) {
    std::swap(this->*object, other.*object);
    std::swap(this->*pointer, other.*pointer);
    if (this->*pointer == &(other.*object)) this->*pointer = &(this->*object);
    if (other.*pointer == &(this->*object)) other.*pointer = &(other.*object);
  }

  void swap(Members &other) {
    swap_pointed(other, &Members::kernel, &Members::kernel_p);
    swap_pointed(other, &Members::queue, &Members::queue_p);
    swap_pointed(other, &Members::context_, &Members::context_p);
    swap_pointed(other, &Members::program_, &Members::program_p);
    std::swap(session_, other.session_), std::swap(devices, other.devices), std::swap(deviceIdx, other.deviceIdx);
    std::swap(platformIdx, other.platformIdx), std::swap(nPlatforms, other.nPlatforms), std::swap(ncalls, other.ncalls);
    std::swap(runKernel, other.runKernel), std::swap(kernel_functor, other.kernel_functor);
    std::swap(buf_p, other.buf_p), std::swap(buf, other.buf), std::swap(argStatus, other.argStatus);
    kernelOpts.swap(other.kernelOpts), options_.swap(other.options_), buffers_.swap(other.buffers_);
  }

  cl::Context context_;
  cl::Program program_;
  std::list<cl::Buffer> buffers_; // programs keep references to these
};

} // namespace oclkit_wrapper

#endif
