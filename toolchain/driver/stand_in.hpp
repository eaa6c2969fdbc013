// oclkit-cc, oclkit-c++ and oclkit-fc, which take the place of a host's compiler.
#pragma once

#include "support/options.hpp"

namespace oclcc {

/// A compiler's command line, sorted by who needs each word.
struct StandInArguments {
  StandInArguments(ArrayRef<const char *> words, format::Language compiler);

  struct Word {
    enum Kind { option, source, link_only } kind;
    std::string text;
    std::string language{}; ///< of a source, as -x has it
  };

  std::vector<Word> words; ///< for the host's compiler, without -o and those about dependency files
  std::vector<std::string> dependency_flags;
  std::vector<std::string> device_flags; ///< for clang's parse for the device
  std::vector<std::string> own_flags;    ///< for the device's compile and link, as oclcc takes them
  std::string output;
  std::string stage; ///< -c, -S, -E or the like; empty for a link
  bool has_openmp = false, names_openmp_library = false, has_debug_information = false, has_openacc = false;
  bool has_inputs = false, is_relocatable = false, has_stdpar = false;
  std::string module_directory = ".";
  std::vector<std::string> include_directories;

  std::vector<std::string> options() const;
};

/// Assembly that puts a device object in a section which the program does not load.
std::string section_with(StringRef bytes);

/// The start of a command of gfortran's.
std::vector<std::string> gfortran(const StandInArguments &given, bool links = false);
void compile_fortran(const StandInArguments &given, const Options &options, const std::string &source,
                     const std::string &object, const std::vector<std::string> &dependency_flags);

/// Returns the exit status.
int stand_in(ArrayRef<const char *> words, format::Language compiler);

} // namespace oclcc
