// Removes recursion. The functions of each cycle of calls merge into one loop, in which a call pushes a frame on the
// explicit stack and jumps, and a return pops it and jumps back. Afterwards the call graph has no cycles.
#include "lower/passes.hpp"

#include <llvm/Transforms/Utils/PromoteMemToReg.h>

namespace oclcc {
namespace {

// A frame starts with the caller's frame and the step at which the caller goes on. Its variables follow.
constexpr std::uint64_t resume_offset = 8, header_size = 16;

/// Whether a value is needed on entry to one of the blocks, where execution arrives with other calls' registers.
bool is_live_into(Instruction &value, const SmallPtrSetImpl<BasicBlock *> &blocks) {
  SmallVector<BasicBlock *> pending;
  for (const Use &use : value.uses()) {
    auto *user = cast<Instruction>(use.getUser());
    pending.push_back(isa<PHINode>(user) ? cast<PHINode>(user)->getIncomingBlock(use) : user->getParent());
  }
  SmallPtrSet<BasicBlock *, 16> seen{value.getParent()};
  while (!pending.empty()) {
    BasicBlock *block = pending.pop_back_val();
    if (!seen.insert(block).second) continue;
    if (blocks.contains(block)) return true;
    append_range(pending, predecessors(block));
  }
  return false;
}

class Merger {
public:
  explicit Merger(ArrayRef<Function *> functions) : builder_(functions[0]->getContext()) {
    for (Function *function : functions) members_[function] = {};
  }

  void merge() {
    start_loop();
    for (auto &[function, member] : members_) make_registers(*function, member);
    for (auto &[function, member] : members_) adopt_body(*function, member);
    for (auto &[function, member] : members_) {
      place_variables(member);
      for (const auto &[call, resume] : member.calls) lower_call(*call, resume);
      for (ReturnInst *exit : member.returns) lower_return(*exit, member);
      make_front(*function, member);
    }
    DominatorTree tree(*loop_);
    PromoteMemToReg(registers_, tree);
  }

private:
  struct Member {
    SmallVector<AllocaInst *> arguments;
    AllocaInst *result = nullptr;
    ConstantInt *step = nullptr;
    MapVector<AllocaInst *, std::uint64_t> variables; ///< with their offsets in the frame
    std::uint64_t frame_size = header_size;
    Align frame_align{16};
    SmallVector<std::pair<CallInst *, BasicBlock *>> calls;
    SmallVector<ReturnInst *> returns;
  };

  /// void loop(i32 which, ptr block): the block has the arguments of the first call, and receives its result.
  void start_loop() {
    Function *first = members_.front().first;
    loop_ =
        Function::Create(FunctionType::get(builder_.getVoidTy(), {builder_.getInt32Ty(), builder_.getPtrTy()}, false),
                         GlobalValue::InternalLinkage, first->getName() + ".recursion", first->getParent());
    builder_.SetInsertPoint(new_block("start"));
    frame_ = new_register(builder_.getPtrTy(), "frame");
    next_ = new_register(builder_.getInt32Ty(), "step");
    top_ = new_block("dispatch");
    BasicBlock *never = new_block("never");
    entries_ = builder_.CreateSwitch(loop_->getArg(0), never);
    builder_.SetInsertPoint(top_);
    steps_ = builder_.CreateSwitch(builder_.CreateLoad(builder_.getInt32Ty(), next_), never);
    IRBuilder<>(never).CreateUnreachable();
  }

  BasicBlock *new_block(const Twine &name) { return BasicBlock::Create(loop_->getContext(), name, loop_); }

  AllocaInst *new_register(Type *type, const Twine &name) {
    return registers_.emplace_back(allocate(builder_, type, name));
  }

  ConstantInt *new_step(BasicBlock *block) {
    ConstantInt *number = builder_.getInt32(steps_->getNumCases());
    steps_->addCase(number, block);
    return number;
  }

  Value *load(AllocaInst *variable) { return builder_.CreateLoad(variable->getAllocatedType(), variable); }

  void make_registers(Function &function, Member &member) {
    for (const Argument &argument : function.args())
      member.arguments.push_back(new_register(argument.getType(), argument.getName()));
    if (!function.getReturnType()->isVoidTy()) member.result = new_register(function.getReturnType(), "result");
  }

  void adopt_body(Function &function, Member &member) {
    removeUnreachableBlocks(function);
    builder_.SetInsertPoint(&*function.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
    for (auto [argument, variable] : zip(function.args(), member.arguments))
      argument.replaceAllUsesWith(load(variable));

    SmallPtrSet<BasicBlock *, 8> resumes;
    for (CallInst *call : all_of_kind<CallInst>(function)) {
      const auto callee = members_.find(callee_of(*call));
      if (callee == members_.end()) continue;
      BasicBlock *resume = call->getParent()->splitBasicBlock(call->getNextNode(), "resume");
      builder_.SetInsertPoint(&resume->front());
      if (callee->second.result) call->replaceAllUsesWith(load(callee->second.result));
      member.calls.emplace_back(call, resume);
      resumes.insert(resume);
    }
    for (Instruction *value : all_of_kind(function))
      if (!isa<AllocaInst>(value) && is_live_into(*value, resumes)) DemoteRegToStack(*value);
    for (AllocaInst *variable : all_of_kind<AllocaInst>(function)) {
      member.frame_align = std::max(member.frame_align, variable->getAlign());
      const std::uint64_t offset = member.variables[variable] = alignTo(member.frame_size, variable->getAlign());
      member.frame_size = offset + variable->getAllocationSize(function.getDataLayout())->getFixedValue();
    }
    member.returns = all_of_kind<ReturnInst>(function);
    member.step = new_step(&function.getEntryBlock());
    loop_->splice(loop_->end(), &function);
  }

  /// Emits a call, before a branch to the top of the loop.
  void enter(const Member &callee, ArrayRef<Value *> arguments, BasicBlock *resume) {
    Value *frame = push_stack(builder_, builder_.getInt64(callee.frame_size), callee.frame_align);
    builder_.CreateStore(load(frame_), frame);
    builder_.CreateStore(new_step(resume), byte_offset(builder_, frame, resume_offset));
    builder_.CreateStore(frame, frame_);
    for (const auto &[argument, variable] : zip(arguments, callee.arguments)) builder_.CreateStore(argument, variable);
    builder_.CreateStore(callee.step, next_);
  }

  void lower_call(CallInst &call, BasicBlock *resume) {
    call.getParent()->getTerminator()->setSuccessor(0, top_);
    builder_.SetInsertPoint(&call);
    enter(members_[callee_of(call)], SmallVector<Value *>(call.args()), resume);
    call.eraseFromParent();
  }

  void lower_return(ReturnInst &exit, const Member &member) {
    builder_.SetInsertPoint(&exit);
    if (member.result) builder_.CreateStore(exit.getReturnValue(), member.result);
    Value *frame = load(frame_);
    builder_.CreateStore(builder_.CreateLoad(builder_.getInt32Ty(), byte_offset(builder_, frame, resume_offset)),
                         next_);
    builder_.CreateStore(builder_.CreateLoad(builder_.getPtrTy(), frame), frame_);
    pop_stack(builder_, frame);
    builder_.CreateBr(top_);
    exit.eraseFromParent();
  }

  /// The function itself remains, for callers outside the cycle: it starts the loop.
  void make_front(Function &function, const Member &member) {
    SmallVector<Type *> fields(function.getFunctionType()->params());
    if (member.result) fields.push_back(function.getReturnType());
    StructType *block_type = StructType::get(function.getContext(), fields);
    const auto field = [&](Value *block, size_t position) {
      return builder_.CreateStructGEP(block_type, block, position);
    };
    builder_.SetCurrentDebugLocation({});

    BasicBlock *finish = new_block("finish");
    builder_.SetInsertPoint(finish);
    if (member.result) builder_.CreateStore(load(member.result), field(loop_->getArg(1), function.arg_size()));
    builder_.CreateRetVoid();

    builder_.SetInsertPoint(new_block("begin"));
    entries_->addCase(member.step, builder_.GetInsertBlock());
    builder_.SetInsertPoint(builder_.CreateBr(top_));
    SmallVector<Value *> arguments;
    for (const Argument &argument : function.args())
      arguments.push_back(builder_.CreateLoad(argument.getType(), field(loop_->getArg(1), argument.getArgNo())));
    builder_.CreateStore(Constant::getNullValue(builder_.getPtrTy()), frame_);
    enter(member, arguments, finish);

    builder_.SetInsertPoint(BasicBlock::Create(function.getContext(), "start", &function));
    Value *block = builder_.CreateAlloca(block_type, nullptr, "call");
    for (Argument &argument : function.args()) builder_.CreateStore(&argument, field(block, argument.getArgNo()));
    builder_.CreateCall(loop_, {member.step, block});
    builder_.CreateRet(member.result ? builder_.CreateLoad(function.getReturnType(), field(block, function.arg_size()))
                                     : nullptr);
  }

  /// Each use finds a variable through the current frame, just before it needs it.
  void place_variables(const Member &member) {
    for (const auto &[variable, offset] : member.variables) {
      DenseMap<BasicBlock *, Value *> on_edges;
      for (Use &use : make_early_inc_range(variable->uses())) {
        auto *user = cast<Instruction>(use.getUser());
        auto *phi = dyn_cast<PHINode>(user);
        builder_.SetInsertPoint(phi ? phi->getIncomingBlock(use)->getTerminator() : user);
        Value *address = byte_offset(builder_, load(frame_), offset);
        use.set(phi ? on_edges.try_emplace(phi->getIncomingBlock(use), address).first->second : address);
      }
      variable->eraseFromParent();
    }
  }

  IRBuilder<> builder_;
  MapVector<Function *, Member> members_;
  Function *loop_ = nullptr;
  BasicBlock *top_ = nullptr;
  SwitchInst *entries_ = nullptr, *steps_ = nullptr;
  AllocaInst *frame_ = nullptr, *next_ = nullptr;
  SmallVector<AllocaInst *> registers_;
};

} // namespace

void lower_recursion(Module &module) {
  for (const SmallVector<Function *> &cycle : call_cycles(module)) Merger(cycle).merge();
}

} // namespace oclcc
