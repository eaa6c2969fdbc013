// An argument of a kernel, with its direction.
#ifndef OCLALGO_KERNEL_ARG_H
#define OCLALGO_KERNEL_ARG_H

#include <oclkit/cl_exceptions.hpp>

#include <utility>

namespace oclalgo {

enum class ArgType { IN, OUT, IN_OUT };

template <class T> struct KernelArg {
  KernelArg(const T &data, ArgType arg_type) : data_(data), arg_type_(arg_type) {}
  KernelArg(T &&data, ArgType arg_type) : data_(std::move(data)), arg_type_(arg_type) {}
  KernelArg(KernelArg &&) = default;
  KernelArg &operator=(KernelArg &&) = default;

  T &data() noexcept { return data_; }
  const T &data() const noexcept { return data_; }
  ArgType &arg_type() noexcept { return arg_type_; }
  const ArgType &arg_type() const noexcept { return arg_type_; }

private:
  T data_;
  ArgType arg_type_;
};

typedef KernelArg<cl::Buffer> BufferArg;
typedef KernelArg<cl::LocalSpaceArg> LocalArg;

} // namespace oclalgo

#endif
