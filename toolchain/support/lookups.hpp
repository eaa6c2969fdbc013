// Every place where this process has looked for an input, so that a build tool or a cache can tell when to run it
// again.
#pragma once

#include "support/llvm.hpp"

namespace oclcc {

enum class Lookup {
  read,    ///< the result depends on the file's contents
  present, ///< the result depends on the file's being there, as with a shared library
  missing, ///< no file was there, and one that appears may change the result
  written, ///< a Fortran module that the command makes
  module,  ///< in a scan: a place for a Fortran module that is needed, which may not have been made yet
};

/// Reading what the same command has written is no dependency, and is left out.
void note(Lookup kind, const Twine &path);

/// Notes the file as `kind` if it exists, and else as missing.
bool look_for(const Twine &path, Lookup kind = Lookup::read);

std::vector<std::string> lookups_of(Lookup kind);

/// A line for each, in order: the kind, a blank and the path, in which \n is a newline and \\ a backslash.
std::string lookups_text();

} // namespace oclcc
