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

/// The text of --help.
std::string usage(const CommandLine &options);

} // namespace oclcc
