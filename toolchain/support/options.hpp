// What the command line asks for. The driver fills it in, and a target keeps its own options.
#pragma once

#include "format/module.hpp"
#include "support/diagnostics.hpp"
#include "support/object.hpp"

namespace oclcc {

enum class Action { link, compile, emit, inspect, run, help, version };

/// What the steps before the targets need to know about an image.
struct ImageInfo {
  format::Image name;
  Side side;        ///< whose IR it is made from
  StringRef format; ///< of its code, as --emit= names it
  bool wanted = true;
};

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
  bool shared = false;
  bool is_for_regions = false;   ///< the kernels come from OpenMP's directives, whose rules are not those of entries
  bool shares_memory = false;    ///< and they may follow the host's own pointers
  std::vector<ImageInfo> images; ///< one for each target, in the order in which they are built

  std::vector<std::string> preprocessor_flags; ///< -I, -D and the like: for every language
  std::vector<std::string> warning_flags;
  std::vector<std::string> c_flags;      ///< -std= and -f
  std::vector<std::string> host_flags;   ///< -m and -fsanitize=, which only the host's side sees
  std::vector<std::string> opencl_flags; ///< -cl-
  std::vector<std::string> fortran_flags;
  std::vector<std::string> library_paths;
  std::vector<std::string> libraries;
  std::string module_directory;          ///< -J
  std::vector<std::string> include_only; ///< directories for Fortran's `include`, whose .mod files are not flang's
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
  /// Names of transformations: those that -fno-NAME gives, and those of -Rpass= and of -Rpass-missed=.
  std::set<std::string> switched_off, remarks_done, remarks_missed;

  bool wants(Side side) const {
    return any_of(images, [&](const ImageInfo &image) { return image.wanted && image.side == side; });
  }
  /// For messages: the name of the image of the host's machine code.
  const format::Image &host_image() const {
    return find_if(images, [](const ImageInfo &image) { return image.side == Side::host; })->name;
  }
};

} // namespace oclcc
