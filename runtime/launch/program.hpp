// Programs and kernels for layers that hand out cl_program and cl_kernel.
#pragma once

#include "launch/signature.hpp"
#include "memory/context.hpp"
#include "programs/source.hpp"

namespace oclkit::core {

class Instance;

/// Whether to learn those of plain OpenCL C. That can take a second build, when nothing is cached.
enum class Signatures { no, yes };

/// Built code for one device. Copies share it. Kernels stay valid after it has gone.
class Program {
public:
  Program() = default;
  /// Builds OpenCL C, C, stored objects, a module from `oclcc -shared`, or any mix. Throws a BuildError with the
  /// compiler's messages, or an Error for a file that cannot be read.
  Program(cl_context context, cl_device_id device, const Recipe &recipe, Signatures signatures = Signatures::no);
  /// Takes a program that is already built, as by build_binary.
  explicit Program(Handle<cl_program> program, std::string name = "the program");

  /// A module may have several; this is the first.
  cl_program get() const { return program_.get(); }

  /// A new kernel object, whose hidden arguments are taken care of. Launch it with enqueue.hpp.
  /// If there is none of that name, the Error (CL_INVALID_KERNEL_NAME) lists those that exist.
  Handle<cl_kernel> kernel(const std::string &name) const;
  Signature signature(const std::string &name) const { return module_ ? Signature(module_, name) : Signature(); }

  /// Whether the driver's binary is all there is to it.
  bool is_plain() const { return !instance_; }

private:
  void build_plain(cl_context context, cl_device_id device, const Recipe &recipe, Signatures signatures);
  bool try_as_opencl(cl_context context, cl_device_id device, const Recipe &recipe, Signatures signatures);

  std::string name_;
  Handle<cl_program> program_;
  std::shared_ptr<LoadedModule> module_;
  std::shared_ptr<Instance> instance_; ///< unless it is plain OpenCL C
  std::shared_ptr<Instance> checked_;  ///< for plain OpenCL C whose launches must be checked for their memory
};

} // namespace oclkit::core
