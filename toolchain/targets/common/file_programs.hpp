// The programs that drivers build for the kernels of .cl files, in each image that holds such kernels.
#pragma once

#include "link/link.hpp"
#include "targets/common/opencl_text.hpp"

namespace oclcc {

/// How an image lets OpenCL C call C.
class Bridge {
public:
  using Shims = ArrayRef<const Shim *>;
  using Files = ArrayRef<const format::Unit *>;

  explicit Bridge(format::Image image) : image(std::move(image)) {}
  virtual ~Bridge() = default;

  /// The text that comes before the files of a program with these shims. The binding's bodies may depend on it.
  virtual std::string start(format::Program &program, Shims shims) = 0;
  virtual Binding binding() = 0;
  virtual bool can_stop(const Shim &shim) const = 0;
  /// Whether a driver's fast-math would change what these do.
  virtual bool is_strict(Shims shims) const = 0;
  /// Fills in what a kernel needs, given the shims that it reaches, and all the shims and files of its program.
  virtual void describe(format::Variant &variant, size_t kernel, Shims reached, Shims all, Files files) const = 0;

  const format::Image image;
};

/// Adds the programs and describes the variants of these kernels, which are of one file.
void add_file_programs(Link &link, ArrayRef<size_t> kernels, Bridge &bridge);

/// The OpenCL C kernels that an image has not lost, by file.
MapVector<const Object *, std::vector<size_t>> kernels_by_file(Link &link, const format::Image &image);

} // namespace oclcc
