// The machine that runs the host's program: this one, unless --target names another.
#pragma once

#include "support/llvm.hpp"

namespace oclcc {

/// Those that clang gives to each function for the baseline.
constexpr const char *arm_features = "+fp-armv8,+neon,+outline-atomics,+v8a";

const Triple &host();
/// Call it before anything asks for the host.
void choose_host(StringRef triple);
bool is_cross_compiling();

/// The path of one of our libraries of device code, which are built for each host.
std::string host_library(const Twine &name);
/// The C compiler that links for the host.
std::string host_linker();

} // namespace oclcc
