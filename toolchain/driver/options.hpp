// The command line.
#pragma once

#include "format/module.hpp"
#include "format/unit.hpp"
#include "support/diagnostics.hpp"

namespace oclcc {

enum class Action { link, compile, emit, expand_headers, inspect, run, help, version };

enum class Vectorize { never, if_faster, always };

struct EntryOption {
  std::string name;
  unsigned indices = 0;
};

struct DepfileOptions {
  bool wanted = false;
  bool system_headers = true;
  bool phony_targets = false;
  bool for_gnu_make = false;
  std::string path;
  std::string target;
};

struct Options {
  Action action = Action::link;
  std::vector<std::string> inputs;
  std::string output;
  std::string emit; ///< "opencl-c", "ptx" or "llvm"
  bool shared = false;
  std::set<format::Image> images{std::begin(format::all_images), std::end(format::all_images)};
  bool images_given = false;

  std::vector<std::string> preprocessor_flags; ///< -I, -D and the like: for every language
  std::vector<std::string> warning_flags;
  std::vector<std::string> c_flags;      ///< -std= and -f
  std::vector<std::string> host_flags;   ///< -m and -fsanitize=, which only the native image sees
  std::vector<std::string> opencl_flags; ///< -cl-
  std::vector<std::string> fortran_flags;
  std::vector<std::string> library_paths;
  std::vector<std::string> libraries;
  std::string module_directory; ///< -J
  unsigned level = 2;
  bool level_given = false;
  bool debug = false;
  bool fast_math = false;
  std::string contract; ///< the value of -ffp-contract=
  std::string sanitize; ///< the whole -fsanitize= option, without `bounds`
  bool checks_bounds = false;
  Warnings warnings = Warnings::shown;
  DepfileOptions depfile;
  std::vector<std::string> option_files; ///< the @files that were read
  std::vector<std::string> source_names; ///< --expand-headers: what each input is called
  std::string lookups_path;
  bool scan = false;

  std::vector<EntryOption> entries;
  std::vector<std::string> exports;
  std::string header, c_header, fortran_module;
  format::Limits limits;
  Vectorize vectorize = Vectorize::if_faster;
  bool remark_vectorized = false, remark_scalar = false;
  std::string cuda_path;
  std::vector<unsigned> cuda_capabilities;

  bool wants(format::Image image) const { return images.count(image) != 0; }
  bool wants_neutral() const { return wants(format::Image("nvidia")) || wants(format::Image("portable")); }
};

Options parse_options(ArrayRef<const char *> arguments);

extern const char *const usage;

} // namespace oclcc
