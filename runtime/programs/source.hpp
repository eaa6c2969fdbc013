// The inputs of a build at run time.
#pragma once

#include <oclkit/source.hpp>

#include <functional>
#include <set>
#include <vector>

namespace oclkit::core {

using Input = Source;

struct Recipe {
  std::vector<Input> inputs;
  std::string options;              ///< OpenCL build options. -D, -U and -I reach C too
  std::vector<std::string> c_flags; ///< gcc-style arguments for oclcc; see split_options
};

/// OpenCL C as a driver gets it.
struct DriverSource {
  std::string name;
  std::string text;
  std::string options;
  /// False if the driver has to find headers itself, so that `text` and `options` do not determine the result.
  bool self_contained = true;
  /// Kernels that PoCL's reordering of accesses cannot harm, and whether it has no others.
  std::set<std::string> order_free = {};
  bool is_all_order_free = false;
};

/// Joins OpenCL C inputs, and has oclcc put the text of each header in place of its #include. Headers are looked for
/// beside the file that names them, in the directories of -I, and in the working directory.
DriverSource resolve_includes(std::vector<Input> inputs, const std::string &options);

/// What `make` returns. It is cached under `key` if the source is self-contained.
std::string cached_for(const DriverSource &source, const std::string &key, const std::function<std::string()> &make);

/// What oclcc makes of the source, with its options and `flags`.
std::string compile_source(const DriverSource &source, const std::vector<std::string> &flags);

/// Where the headers that stand beside it are: "." for a bare name.
std::string directory_of(const Input &input);

/// NVIDIA's driver ignores #line, and counts the lines of the whole text as `<kernel>:N:`. This gives the user's
/// instead.
std::string with_users_lines(std::string_view log, std::string_view text);

} // namespace oclkit::core
