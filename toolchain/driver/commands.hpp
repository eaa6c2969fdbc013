// What each action of the command line does. They return the exit status.
#pragma once

#include "driver/options.hpp"

namespace oclcc {

int compile_command(const CommandLine &options);
int link_command(const CommandLine &options);
int emit_command(const CommandLine &options);
int scan_command(const CommandLine &options);
int run_command(const CommandLine &options);
int inspect_command(const CommandLine &options);

} // namespace oclcc
