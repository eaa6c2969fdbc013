#ifndef OCLWRAPPER_KERNEL_FUNCTOR_H
#define OCLWRAPPER_KERNEL_FUNCTOR_H

#include "CL/cl.hpp"

#include "oclwrapper/report.h"
#include "oclwrapper/session.h"

namespace oclkit_wrapper {

class Members;

static_assert(sizeof(cl::Event) == sizeof(cl_event) && sizeof(cl::Buffer) == sizeof(cl_mem), "one handle each");

inline Sizes sizes(const cl::NDRange &range) { return Sizes{range.dimensions(), range.get()}; }

inline Events events(const std::vector<cl::Event> *after, cl_event *event) {
  const std::size_t count = after ? after->size() : 0;
  return Events{count, count ? &after->front()() : nullptr, event};
}

inline void set_argument(cl_kernel kernel, unsigned index, cl_mem buffer) { set_buffer(kernel, index, buffer); }

template <class Value>
typename std::enable_if<std::is_base_of<cl::Memory, Value>::value>::type set_argument(cl_kernel kernel, unsigned index,
                                                                                      const Value &buffer) {
  set_buffer(kernel, index, buffer());
}

template <class Value>
typename std::enable_if<!std::is_base_of<cl::Memory, Value>::value>::type set_argument(cl_kernel kernel, unsigned index,
                                                                                       const Value &value) {
  typedef cl::detail::KernelArgumentHandler<Value> Handler;
  const Number number = std::is_integral<Value>::value         ? Number::integer
                        : std::is_floating_point<Value>::value ? Number::floating
                                                               : Number::none;
  set_value(kernel, index, Handler::size(value), Handler::ptr(value), number);
}

} // namespace oclkit_wrapper

/// A kernel, bound to a queue and to ranges.
class OclKernelFunctor {
public:
  OclKernelFunctor() {}
  OclKernelFunctor(const cl::Kernel &kernel, const cl::CommandQueue &queue, const cl::NDRange &offset,
                   const cl::NDRange &global, const cl::NDRange &local)
      : kernel_(kernel), queue_(queue), offset_(offset), global_(global), local_(local) {}

  /// Sets the kernel's arguments from 0, and launches it without waiting. The last argument may instead be a pointer
  /// to a vector of events that the launch must wait for.
  template <class... Arguments> cl::Event operator()(const Arguments &...arguments) {
    if (!kernel_())
      oclkit_wrapper::fail("runKernel has no kernel: call loadKernel, then enqueueNDRange", CL_INVALID_KERNEL);
    const EventList *after = set(0, arguments...);
    cl_event event = nullptr;
    oclkit_wrapper::launch(queue_(), kernel_(), oclkit_wrapper::sizes(offset_), oclkit_wrapper::sizes(global_),
                           oclkit_wrapper::sizes(local_), oclkit_wrapper::events(after, &event));
    return last_ = cl::Event(event);
  }

  /// A refused launch ends the program, and so does a C kernel's fault. This is the status of the last one if it failed
  /// later, on the device.
  cl_int getError() const { return last_() ? oclkit_wrapper::failure_of(last_()) : CL_SUCCESS; }

private:
  friend class oclkit_wrapper::Members;
  typedef std::vector<cl::Event> EventList;

  void abandon() { kernel_() = nullptr, queue_() = nullptr, last_() = nullptr; }

  const EventList *set(unsigned) { return nullptr; }
  const EventList *set(unsigned, const EventList *after) { return after; }
  const EventList *set(unsigned, EventList *after) { return after; }
  const EventList *set(unsigned, std::nullptr_t) { return nullptr; }
  /// NULL has become a long by now. As a last argument beyond the kernel's own, it is an empty list of events.
  const EventList *set(unsigned index, long last) {
    if (last != 0 || index != kernel_.getInfo<CL_KERNEL_NUM_ARGS>())
      oclkit_wrapper::set_argument(kernel_(), index, last);
    return nullptr;
  }
  template <class First, class... Rest> const EventList *set(unsigned index, const First &first, const Rest &...rest) {
    oclkit_wrapper::set_argument(kernel_(), index, first);
    return set(index + 1, rest...);
  }

  cl::Kernel kernel_;
  cl::CommandQueue queue_;
  cl::NDRange offset_, global_, local_;
  cl::Event last_;
};

inline OclKernelFunctor bindKernel(const cl::Kernel &kernel, const cl::CommandQueue &queue, const cl::NDRange &offset,
                                   const cl::NDRange &global, const cl::NDRange &local) {
  return OclKernelFunctor(kernel, queue, offset, global, local);
}

inline OclKernelFunctor bindKernel(const cl::Kernel &kernel, const cl::CommandQueue &queue, const cl::NDRange &global,
                                   const cl::NDRange &local) {
  return OclKernelFunctor(kernel, queue, cl::NullRange, global, local);
}

#endif
