// A kernel with its arguments.
#ifndef OCLALGO_TASK_H
#define OCLALGO_TASK_H

#include "kernel_arg.h"

#include "bridge.h"
#include "shared_array.h"

#include <functional>
#include <string>
#include <type_traits>
#include <vector>

namespace oclalgo {
namespace detail {

/// An output's contents are not taken; the other buffers are backed by the array.
template <class T> cl::Buffer buffer_for(cl_context context, const shared_array<T> &array, cl_mem_flags access) {
  return cl::Buffer(oclkit::with_cl_errors([&] {
    return access == CL_MEM_WRITE_ONLY ? create_buffer(context, access, array.size(), sizeof(T))
                                       : create_buffer(context, access | CL_MEM_USE_HOST_PTR, array.size(), sizeof(T),
                                                       array.get_raw(), array.get());
  }));
}

inline cl_mem_flags access_of(ArgType type) {
  return type == ArgType::IN ? CL_MEM_READ_ONLY : type == ArgType::OUT ? CL_MEM_WRITE_ONLY : CL_MEM_READ_WRITE;
}

} // namespace detail

class Queue;

/// Holds its buffers. Copies share the kernel.
class Task {
public:
  /// An argument is a KernelArg, a plain value, a cl::Buffer or a cl::Local.
  template <class... Args> Task(const cl::Kernel &kernel, const Args &...args) : kernel_(kernel) { bind_all(args...); }

  /// A task with no queue yet. Each EnqueueTask makes its kernel, and buffers for the arrays among its arguments.
  template <class... Args>
  Task(std::string file, std::string kernel, std::string options, const Args &...args)
      : file_(std::move(file)), name_(std::move(kernel)), options_(std::move(options)),
        later_{binder(data_of(args), type_of(args))...} {}

  cl::Kernel kernel() const { return kernel_; }
  /// The OUT and IN_OUT buffers, in the order of the arguments.
  std::vector<cl::Buffer> output() const { return output_ ? *output_ : std::vector<cl::Buffer>(); }
  void clear() { *this = Task(cl::Kernel()); }

private:
  friend class Queue;

  template <class T> static const T &data_of(const T &plain) { return plain; }
  template <class T> static const T &data_of(const KernelArg<T> &arg) { return arg.data(); }
  template <class T> static ArgType type_of(const T &) { return ArgType::IN; }
  template <class T> static ArgType type_of(const KernelArg<T> &arg) { return arg.arg_type(); }

  template <class T> static std::function<void(Task &)> binder(const T &data, ArgType type) {
    return [data, type](Task &task) { task.bind(data, type); };
  }

  template <class... Args> void bind_all(const Args &...args) {
    const int in_order[] = {0, (bind(data_of(args), type_of(args)), 0)...};
    static_cast<void>(in_order);
  }

  void set(oclkit_form form, oclkit_type type, const void *value) {
    oclkit::with_cl_errors([&] {
      if (check_) check_(bound_, form, type, value);
      detail::set_argument(kernel_(), bound_++, type.size, value);
    });
  }

  template <class T> void bind(const T &value, ArgType) {
    static_assert(!std::is_pointer<T>::value || std::is_same<T, cl_mem>::value,
                  "a kernel cannot use a host pointer; pass a BufferArg");
    static_assert(std::is_trivially_copyable<T>::value || sizeof(T) == sizeof(cl_mem),
                  "an argument must be a plain value, or an OpenCL object");
    const int kind = std::is_integral<T>::value         ? OCLKIT_INTEGER
                     : std::is_floating_point<T>::value ? OCLKIT_FLOATING
                                                        : OCLKIT_ANY;
    set(OCLKIT_VALUE, {kind, sizeof value}, &value);
  }

  void bind(const cl::LocalSpaceArg &local, ArgType) { set(OCLKIT_LOCAL, {OCLKIT_ANY, local.size_}, nullptr); }

  void bind(const cl::Buffer &buffer, ArgType type) {
    set(OCLKIT_MEMORY, {OCLKIT_ANY, sizeof(cl_mem)}, &buffer());
    (type == ArgType::IN ? input_ : *output_).push_back(buffer);
  }

  template <class T> void bind(const shared_array<T> &array, ArgType type) {
    bind(detail::buffer_for(kernel_.getInfo<CL_KERNEL_CONTEXT>()(), array, detail::access_of(type)), type);
  }

  cl::Kernel kernel_;
  detail::Check check_;
  cl_uint bound_ = 0;
  std::vector<cl::Buffer> input_;
  std::shared_ptr<std::vector<cl::Buffer>> output_ = std::make_shared<std::vector<cl::Buffer>>();

  std::string file_, name_, options_;
  std::vector<std::function<void(Task &)>> later_;
};

} // namespace oclalgo

#endif
