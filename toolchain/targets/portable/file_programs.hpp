// The programs that drivers build for the kernels of .cl files, in the portable image and in the native one.
#pragma once

#include "targets/portable/text.hpp"

namespace oclcc::portable {

/// How an image lets OpenCL C call C.
class Bridge {
public:
  using Shims = ArrayRef<const device::Shim *>;

  virtual ~Bridge() = default;
  virtual format::Image image() const = 0;
  /// The text that comes before the files of a program with these shims. The binding's bodies may depend on it.
  virtual std::string start(format::Program &program, Shims shims) = 0;
  virtual Binding binding() = 0;
  virtual bool can_stop(const device::Shim &shim) const = 0;
  /// Whether a driver's fast-math would change what these do.
  virtual bool is_strict(Shims shims) const = 0;
  /// Fills in what a kernel needs because it reaches some of its program's shims.
  virtual void describe(format::Variant &variant, size_t kernel, Shims reached, Shims all) const = 0;
};

/// Adds the programs and describes the variants of these kernels, which are of one file.
void add_file_programs(Link &link, const device::Wrappers &wrappers, ArrayRef<size_t> kernels, Bridge &bridge);

/// The OpenCL C kernels that an image has not lost, by file.
MapVector<const Object *, std::vector<size_t>> kernels_by_file(Link &link, format::Image image);

} // namespace oclcc::portable
