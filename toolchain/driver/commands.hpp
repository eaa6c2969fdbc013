// What each action of the command line does. They return the exit status.
#pragma once

#include "driver/options.hpp"

namespace oclcc {

int compile_command(const Options &options);
int link_command(const Options &options);
int emit_command(const Options &options);
int expand_command(const Options &options);
int scan_command(const Options &options);
int run_command(const Options &options);
int inspect_command(const Options &options);

} // namespace oclcc
