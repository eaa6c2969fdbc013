// oclkit-cc and oclkit-c++, which take the place of a host's compiler.
#pragma once

#include "support/llvm.hpp"

namespace oclcc {

/// A compiler's command line, sorted by who needs each word.
struct StandInArguments {
  StandInArguments(ArrayRef<const char *> words, bool is_cxx);

  struct Word {
    enum Kind { option, source, link_only } kind;
    std::string text;
    std::string language{}; ///< of a source, as -x has it
  };

  std::vector<Word> words; ///< for clang, without -o and those about dependency files
  std::vector<std::string> dependency_flags;
  std::vector<std::string> device_flags; ///< for clang's parse for the device
  std::vector<std::string> own_flags;    ///< for the device's compile and link, as oclcc takes them
  std::string output;
  std::string stage; ///< -c, -S, -E or the like; empty for a link
  bool has_openmp = false, names_openmp_library = false, has_debug_information = false, has_openacc = false;
  bool has_inputs = false, is_relocatable = false;

  std::vector<std::string> options() const;
};

/// Returns the exit status.
int stand_in(ArrayRef<const char *> words, bool is_cxx);

} // namespace oclcc
