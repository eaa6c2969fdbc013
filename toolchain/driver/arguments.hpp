// From the command line to options: @files, and the flags of the host's compilers.
#pragma once

#include "driver/options.hpp"

namespace oclcc {

CommandLine read_arguments(ArrayRef<const char *> arguments);

} // namespace oclcc
