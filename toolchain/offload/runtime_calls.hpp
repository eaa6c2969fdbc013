// The calls of libomp in a region's code. A team has one thread, and what is left to share out is the work of teams.
#pragma once

#include "support/ir.hpp"

namespace oclcc::offload {

/// The name of the function that an instruction calls; empty if it calls none directly.
StringRef called_name(const Value &value);

/// The call that hands out the iterations of a region's outermost loop; null if there is not exactly one.
CallInst *find_outermost_loop(Function &region, bool has_teams);
/// Makes that call one of those that `depends_on_team`.
void mark_as_outermost(CallInst &call);
bool is_outermost(const CallInst &call);

/// Whether it starts a `critical` construct other than those with which clang may end a reduction.
bool is_users_critical(const Instruction &instruction);
/// Whether a call can tell the threads of a team apart, or makes them take turns.
bool observes_threads(const Instruction &instruction);
/// Whether a call's meaning depends on the team that makes it.
bool depends_on_team(const Instruction &instruction);

/// Replaces the other calls that we know by what they do in a team of one thread.
void lower_for_one_thread(Module &module);

/// What a call gives the caller of a loop's iterations, which count from 0 to `highest`. All have the loop's own type.
class LoopCall : public IRBuilder<> {
public:
  explicit LoopCall(CallInst &call);

  bool is_signed() const { return !called_name(call_).ends_with("u"); }
  Value *highest() const { return highest_; }
  /// Null unless the teams take chunks of that many iterations in turn.
  Value *chunk() const;
  /// Whether each team takes one run of iterations.
  bool is_in_blocks() const;
  /// Gives the iterations from `first` to `last`, and then those `stride` later. It erases the call.
  void give(Value *first, Value *last, Value *stride, Value *has_highest);

private:
  CallInst &call_;
  Value *highest_;
};

/// Gives team number `team` of `teams`, both of 32 bits, its share of a loop.
void share_among_teams(CallInst &call, Value *team, Value *teams);

/// Why no device can make a call of libomp that is left; empty for any other instruction.
std::string unsupported_construct(const Instruction &instruction);

} // namespace oclcc::offload
