// The command line.
#pragma once

#include "targets/target.hpp"

namespace oclcc {

Targets make_targets();

/// The options, and the targets, which have taken those that are their own.
struct CommandLine : Options {
  Targets targets = make_targets();
};

CommandLine parse_options(ArrayRef<const char *> arguments);

/// Expands @files and sorts out the flags of the host's compilers, before it calls parse_options.
CommandLine read_arguments(ArrayRef<const char *> arguments);

/// The text of --help.
std::string usage(const CommandLine &options);

} // namespace oclcc
