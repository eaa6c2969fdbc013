// The programs that drivers build for the kernels of .cl files, in each image that holds such kernels.
#pragma once

#include "link/link.hpp"

namespace oclcc {

/// How an image lets OpenCL C call C.
class Bridge {
public:
  using Shims = ArrayRef<const Shim *>;
  using Files = ArrayRef<const format::Unit *>;

  Bridge(format::Image image, const std::string &hidden_type, const std::string &hidden_name)
      : image(std::move(image)), hidden_parameter(hidden_type + hidden_name), hidden_argument(hidden_name) {}
  virtual ~Bridge() = default;

  /// The text that comes before the files of a program with these shims. What `call` gives may depend on it.
  virtual std::string start(format::Program &program, Shims shims) = 0;
  /// The statements that call C, from a function with the parameters a0, a1, ...
  virtual std::string call(const Shim &shim) = 0;
  virtual bool needs_hidden(const Shim &shim) const = 0;
  virtual bool can_stop(const Shim &shim) const = 0;
  /// Whether a driver's fast-math would change what these do.
  virtual bool is_strict(Shims shims) const = 0;
  /// Fills in what a kernel needs, given the shims that it reaches, and all the shims and files of its program.
  virtual void describe(format::Variant &variant, size_t kernel, Shims reached, Shims all, Files files) const = 0;

  const format::Image image;
  /// What a function gains at the end of its parameters if it reaches a shim that `needs_hidden`, and passes on.
  const std::string hidden_parameter, hidden_argument;
};

/// Adds the programs and describes the variants of these kernels, which are of one file.
void add_file_programs(Link &link, ArrayRef<size_t> kernels, Bridge &bridge);

/// The OpenCL C kernels that an image has not lost, by file.
MapVector<const Object *, std::vector<size_t>> kernels_by_file(Link &link, const format::Image &image);

/// The text of a reading's files, with a definition for each C function.
std::string join_opencl(const Reading &reading, const Wrappers &wrappers, Bridge &bridge);

/// The options for a kernel of the last of `files`. It keeps a permission to change results only if all the code that
/// it `reaches` has given it, and gets what any file requires.
std::string program_options(ArrayRef<const format::Unit *> files, ArrayRef<const format::Unit *> reaches,
                            bool reaches_strict_c);

/// Pragmas that undo, for the next file of a program, those of this text.
std::string end_pragmas(StringRef text);

} // namespace oclcc
