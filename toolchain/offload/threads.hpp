// What runs side by side in OpenMP, and in turn within one index here.
#pragma once

#include "offload/runtime_calls.hpp"

namespace oclcc::offload {

void run_tasks_at_once(Module &module);

/// Whether a region says how many threads it wants, and can tell whether it has them all.
bool counts_on_threads(Function &region);
/// Gives each `parallel` of those regions that can tell the threads that it wants.
void run_threads_in_turn(Module &module, ArrayRef<Function *> regions);

/// Whether a call sets or reads the number of threads that a team may have.
bool concerns_thread_limit(const Instruction &instruction);
/// Lowers those calls, which must all be in `body`.
void keep_thread_limit(Function &body, bool has_threads);

} // namespace oclcc::offload
