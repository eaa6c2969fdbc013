// Lowers the calls of libomp in a region's code, as far as that needs to know no team.
#pragma once

#include "frontend/directives/shape.hpp"
#include "offload/libomp.hpp"

namespace oclcc::offload {

using directives::level_of;
using directives::mark_level;

/// The call that starts the loop which the teams, or the threads, that a function forks share. Null unless there is
/// exactly one.
CallInst *find_shared_loop(Function &function, bool among_teams);

/// Whether it starts a `critical` construct other than those with which clang may end a reduction.
bool is_users_critical(const Instruction &instruction);
bool asks_for_thread(const Instruction &instruction);
/// Whether a call can tell the threads of a team apart, or makes them take turns.
bool observes_threads(const Instruction &instruction);
/// Whether a call's meaning depends on the team that makes it.
bool depends_on_team(const Instruction &instruction);
/// The functions that have such an instruction, and their callers.
DenseSet<const Function *> find_users(Module &module, function_ref<bool(const Instruction &)> matches);

/// Leaves only calls that cannot throw, and only static schedules.
void simplify_calls(Module &module);
/// Replaces the other calls that we know by what they do in a team of one thread.
void lower_for_one_thread(Module &module);

/// Why no device can make a call of libomp that is left; empty for any other instruction.
std::string unsupported_construct(const Instruction &instruction);

} // namespace oclcc::offload
