// Runs clang, as a library, on one file.
#pragma once

#include "frontend/clang.hpp"
#include "frontend/frontend.hpp"

namespace oclcc {

struct Invocation {
  std::vector<std::string> flags; ///< as the clang driver takes them
  std::string path;
  std::optional<StringRef> text; ///< stands in for the file's contents
  bool quiet = false;            ///< print nothing, and keep the first error below

  std::string error;
  format::Location error_location;

  void add(ArrayRef<std::string> more) { append_range(flags, more); }

  /// Returns false after an error. In a scan it only preprocesses, and then returns as from a quiet error.
  bool run(clang::FrontendAction &action, const Options &options, Dependencies &dependencies);
};

format::Location locate(const clang::SourceManager &sources, clang::SourceLocation where);

} // namespace oclcc
