// What clang's calls of libomp mean.
#pragma once

#include "support/ir.hpp"

namespace oclcc::offload {

/// The name of the function that an instruction calls; empty if it calls none directly.
inline StringRef called_name(const Value &value) {
  const Function *callee = callee_of(value);
  return callee && callee->isDeclaration() ? callee->getName() : "";
}

inline bool is_static_loop(const Value &call) { return called_name(call).starts_with("__kmpc_for_static_init"); }
inline bool is_dynamic_loop(const Value &call) { return called_name(call).starts_with("__kmpc_dispatch_init"); }
/// Whether it starts a loop that teams share.
bool distributes(const CallInst &call);

/// The function that a call of __kmpc_fork_call or __kmpc_fork_teams runs. Its first two parameters are libomp's.
inline Function &outlined_by(const CallInst &fork) { return *cast<Function>(fork.getArgOperand(2)); }

/// Makes each dynamic schedule a static one, whose one chunk the first request takes.
void make_schedules_static(Function &function);

/// Each of these replaces the call that starts a static loop, which asks for the caller's iterations.
class LoopCall : public IRBuilder<> {
public:
  explicit LoopCall(CallInst &call);

  bool is_signed() const { return !called_name(call_).ends_with("u"); }
  /// In the loop's own type. The iterations count from 0, unless they are a team's share.
  Value *highest() const { return highest_; }

  void give_all();
  void give_one(Value *iteration);
  /// Gives number `member` of `members`, both of 32 bits, its share.
  void give_share(Value *member, Value *members);

private:
  /// Null unless the members take chunks of that many iterations in turn.
  Value *chunk() const;
  /// The iterations from `first` to `last`, and then those `stride` later.
  void give(Value *first, Value *last, Value *stride, Value *has_highest);

  CallInst &call_;
  Value *lowest_, *highest_;
};

} // namespace oclcc::offload
