// The procedures that oclkit_directives.f90 declares, as far as OpenACC's routines need them too.
#pragma once

#include "offload/fortran_variables.hpp"
#include "offload/host_runtime.hpp"

#include <atomic>

namespace oclkit::offload {

/// Does what a directive that stands alone says, on the default device.
void move_variables(format::offload::Move move, const FortranVariables &variables, const Line &line);

/// Whether the program has made the host OpenACC's device.
extern std::atomic<bool> is_host_chosen;

} // namespace oclkit::offload
