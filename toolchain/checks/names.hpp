// From the names of variables in the IR to those in the source.
#pragma once

#include "support/llvm.hpp"

namespace oclcc::checks {

/// flang calls the variable `work` of the procedure `f` _QFfEwork, or _QMmFfEwork inside the module `m`.
inline bool is_saved_local(StringRef name) { return name.starts_with("_Q") && name.contains('F'); }

/// clang calls the static `count` of the function `f` f.count, and the link numbers statics of one name.
inline std::string source_name(StringRef name) {
  while (name.contains('.') && all_of(name.rsplit('.').second, isDigit)) name = name.rsplit('.').first;
  if (name.starts_with("_Q")) return name.substr(name.find_last_of('E') + 1).str();
  if (name == "__BLNK__") return "the blank common block";
  return name.substr(name.rfind('.') + 1).str();
}

} // namespace oclcc::checks
