// The threads of a team run one after the other, each up to the next barrier. What one keeps across a barrier is in a
// frame of its own. One that may be waiting for another in a loop gives way after each round.
#include "offload/threads.hpp"

#include "link/reach.hpp"
#include "support/diagnostics.hpp"
#include "support/target.hpp"
#include "tune/evolution.hpp"

namespace oclcc::offload {
namespace {

/// Takes the operand of `num_threads`, or 0, and gives the number of threads.
constexpr const char *count_call = "__oclkit_region_threads";
constexpr unsigned most_threads = 1024;
constexpr std::uint64_t frame_align = 16;
/// Added to a barrier's number if some threads have yet to reach it.
constexpr std::uint32_t some_gave_way = 1U << 31;

bool is_barrier(const Instruction &step) {
  return is_contained({"__kmpc_barrier", "__kmpc_cancel_barrier"}, called_name(step));
}

/// Whether a thread can learn by it what another has done.
bool synchronises(const Instruction &step) {
  // clang updates some types in a loop, which ends whatever the others do.
  const auto starts_update = [](const User *user) {
    return isa<PHINode>(user) && cast<PHINode>(user)->getParent()->getName().starts_with("atomic_cont");
  };
  if (step.getParent()->getName().starts_with("atomic_cont") || any_of(step.users(), starts_update)) return false;
  return ((step.isAtomic() || step.isVolatile()) && !step.use_empty()) || isa<FenceInst>(step) ||
         called_name(step) == "__kmpc_flush" || is_users_critical(step);
}

/// A loop that only takes numbers from one counter gets on by itself.
bool may_wait(const Loop &loop, function_ref<bool(const Instruction &)> listens) {
  SmallVector<const Instruction *> steps;
  for (const BasicBlock *block : loop.blocks())
    append_range(steps, make_pointer_range(make_filter_range(*block, listens)));
  const auto *update = steps.size() == 1 ? dyn_cast<AtomicRMWInst>(steps[0]) : nullptr;
  const auto *step =
      update && update->getOperation() == AtomicRMWInst::Add ? dyn_cast<ConstantInt>(update->getValOperand()) : nullptr;
  return !steps.empty() && (!step || step->isZero());
}

bool depends_on_thread(const Instruction &step) {
  return is_barrier(step) || asks_for_thread(step) || (is_static_loop(step) && !distributes(cast<CallInst>(step))) ||
         is_contained({"__kmpc_single", "__kmpc_master", "__kmpc_masked", "__kmpc_copyprivate", "omp_in_parallel"},
                      called_name(step));
}

/// The outlined function of a `parallel`, as one that runs a thread from one barrier to the next. After its own
/// parameters it takes those of `Extra`, and it adds to `to_barrier` the number of the barrier that it has reached.
class Step {
public:
  enum Extra : std::uint8_t { thread, threads, from_barrier, to_barrier, frame, mailbox, extras };

  /// `listeners` are the functions that may synchronise.
  Step(Function &outlined, const DenseSet<const Function *> &inlined, const DenseSet<const Function *> &listeners)
      : builder_(outlined.getContext()) {
    ValueToValueMapTy map;
    Type *number = builder_.getInt32Ty(), *pointer = builder_.getPtrTy();
    function = append_parameters(*CloneFunction(&outlined, map), {number, number, number, pointer, pointer, pointer});
    function->setAttributes(AttributeList::get(outlined.getContext(), outlined.getAttributes().getFnAttrs(), {}, {}));
    inline_calls(*function, [&](const Function &callee) {
      return inlined.contains(&callee) && !callee.getName().contains(".omp_outlined");
    });
    for (CallInst *call : all_of_kind<CallInst>(*function)) lower(*call);
    const auto listens = [&](const Instruction &step) {
      return synchronises(step) || listeners.contains(callee_of(step));
    };
    has_barriers = any_of(instructions(*function), is_barrier);
    if (!has_barriers && none_of(instructions(*function), listens)) return;
    run_passes(*function->getParent(), "function(sroa,simplifycfg,loop-simplify)",
               {nullptr, false, [](StringRef) { return false; }, function});
    const SmallVector<BasicBlock *> waits = find_waits(listens);
    has_barriers |= !waits.empty();
    if (!has_barriers) return;
    stop_at_barriers(waits);
    move_to_frame();
  }

  Function *function;
  bool has_barriers;
  std::uint64_t frame_size = 0;

private:
  Value *extra(Extra which) const { return function->getArg(function->arg_size() - extras + which); }

  void lower(CallInst &call) {
    const StringRef name = called_name(call);
    builder_.SetInsertPoint(&call);
    const auto answer = [&](Value *value) { replace(&call, builder_.CreateZExt(value, call.getType())); };
    if (name == "omp_get_thread_num") return answer(extra(thread));
    if (name == "omp_get_num_threads") return answer(extra(threads));
    if (name == "omp_in_parallel") return answer(builder_.CreateICmpNE(extra(threads), builder_.getInt32(1)));
    if (name == "__kmpc_single" || name == "__kmpc_master") return answer(builder_.CreateIsNull(extra(thread)));
    if (name == "__kmpc_masked") return answer(builder_.CreateICmpEQ(extra(thread), call.getArgOperand(2)));
    if (name == "__kmpc_copyprivate") return broadcast(call);
    if (is_static_loop(call) && !distributes(call)) LoopCall(call).give_share(extra(thread), extra(threads));
  }

  /// Each thread has a list of its variables' addresses. The first has run the `single` construct.
  void broadcast(CallInst &call) {
    Value *own = call.getArgOperand(3);
    const auto wait = [&] {
      call_named(builder_, "__kmpc_barrier", builder_.getVoidTy(), {call.getArgOperand(0), call.getArgOperand(1)});
    };
    emit_if(builder_, builder_.CreateIsNull(extra(thread)), [&] { builder_.CreateStore(own, extra(mailbox)); });
    wait();
    emit_if(builder_, builder_.CreateIsNotNull(extra(thread)), [&] {
      builder_.CreateCall(cast<Function>(call.getArgOperand(4)),
                          {own, builder_.CreateLoad(builder_.getPtrTy(), extra(mailbox))});
    });
    wait();
    call.eraseFromParent();
  }

  /// The ends of the rounds of the loops that only another thread may be able to end.
  SmallVector<BasicBlock *> find_waits(function_ref<bool(const Instruction &)> listens) const {
    Evolution analysis(*function);
    SmallVector<BasicBlock *> latches;
    for (const Loop *loop : analysis.loops.getLoopsInPreorder())
      if (isa<SCEVCouldNotCompute>(analysis.scalars.getSymbolicMaxBackedgeTakenCount(loop)) && may_wait(*loop, listens))
        loop->getLoopLatches(latches);
    return latches;
  }

  /// Returns from the function before an instruction, and gives the block in which it goes on.
  BasicBlock *stop_before(Instruction *next, Value *news) {
    BasicBlock *before = next->getParent(), *after = before->splitBasicBlock(next);
    builder_.SetInsertPoint(before->getTerminator());
    builder_.CreateStore(builder_.CreateOr(builder_.CreateLoad(news->getType(), extra(to_barrier)), news),
                         extra(to_barrier));
    ReplaceInstWithInst(before->getTerminator(), ReturnInst::Create(function->getContext()));
    return after;
  }

  /// While some threads have given way, only those go on, each from its own place.
  void give_way(SwitchInst &resume, ArrayRef<BasicBlock *> waits) {
    builder_.SetInsertPoint(&resume);
    Type *number = builder_.getInt32Ty();
    Value *place = allocate(builder_, number), *criticals = allocate(builder_, number), *zero = builder_.getInt32(0);
    Value *last = builder_.CreateLoad(number, place);
    builder_.CreateStore(zero, place);
    builder_.CreateStore(zero, criticals);
    Instruction *idle =
        SplitBlockAndInsertIfThen(builder_.CreateIsNeg(extra(from_barrier)), resume.getIterator(), true);
    BasicBlock *done = BasicBlock::Create(function->getContext(), "idle", function);
    IRBuilder<>(done).CreateRetVoid();
    auto *retry = SwitchInst::Create(last, done, 0);
    ReplaceInstWithInst(idle, retry);
    for (CallInst *call : all_of_kind<CallInst>(*function))
      if (const int step =
              called_name(*call).starts_with("__kmpc_critical") - (called_name(*call) == "__kmpc_end_critical")) {
        builder_.SetInsertPoint(call);
        builder_.CreateStore(builder_.CreateAdd(builder_.CreateLoad(number, criticals), builder_.getInt32(step)),
                             criticals);
      }
    for (BasicBlock *latch : waits) {
      builder_.SetInsertPoint(latch->getTerminator());
      Instruction *pause = SplitBlockAndInsertIfThen(builder_.CreateIsNull(builder_.CreateLoad(number, criticals)),
                                                     builder_.GetInsertPoint(), false);
      ConstantInt *own = builder_.getInt32(retry->getNumCases() + 1);
      IRBuilder<>(pause).CreateStore(own, place);
      retry->addCase(own, stop_before(pause, builder_.getInt32(some_gave_way)));
    }
  }

  void stop_at_barriers(ArrayRef<BasicBlock *> waits) {
    BasicBlock &entry = function->getEntryBlock();
    for (AllocaInst *memory : all_of_kind<AllocaInst>(*function))
      if (memory->isStaticAlloca() && memory != &entry.front()) memory->moveBefore(entry, entry.begin());
    BasicBlock *start = entry.splitBasicBlock(entry.getFirstNonPHIOrDbgOrAlloca());
    auto *resume = SwitchInst::Create(extra(from_barrier), start, 0);
    ReplaceInstWithInst(entry.getTerminator(), resume);
    if (!waits.empty()) give_way(*resume, waits);
    for (CallInst *barrier : all_of_kind<CallInst>(*function)) {
      if (!is_barrier(*barrier)) continue;
      ConstantInt *number = builder_.getInt32(resume->getNumCases() + 1);
      resume->addCase(number, stop_before(barrier, number));
      replace(barrier, barrier->getType()->isVoidTy() ? nullptr : builder_.getInt32(0));
    }
    const DominatorTree dominators(*function);
    SmallVector<Instruction *> kept = all_of_kind(*function);
    erase_if(kept, [&](const Instruction *value) {
      return all_of(value->uses(), [&](const Use &use) { return dominators.dominates(value, use); });
    });
    for (Instruction *value : kept) DemoteRegToStack(*value);
  }

  void move_to_frame() {
    for (IntrinsicInst *call : all_of_kind<IntrinsicInst>(*function))
      if (call->isLifetimeStartOrEnd()) call->eraseFromParent();
    for (AllocaInst *memory : all_of_kind<AllocaInst>(*function)) {
      if (!memory->isStaticAlloca() || memory->getAlign() > frame_align)
        fail({function->getSubprogram()->getFilename().str(), function->getSubprogram()->getLine(), 1},
             "threads that wait for each other cannot have private arrays of variable length, or data aligned to more "
             "than 16 bytes, in a 'target' region");
      frame_size = alignTo(frame_size, memory->getAlign());
      builder_.SetInsertPoint(memory);
      const std::uint64_t size = memory->getAllocationSize(function->getDataLayout())->getFixedValue();
      replace(memory, byte_offset(builder_, extra(frame), std::exchange(frame_size, frame_size + size)));
    }
    frame_size = alignTo(frame_size, frame_align);
  }

  IRBuilder<> builder_;
};

/// The operand of a fork's `num_threads` clause, which clang pushes before any test of its `if` clause; or 0.
Value *requested_threads(CallInst &fork) {
  const DominatorTree dominators(*fork.getFunction());
  for (const DomTreeNode *node = dominators.getNode(fork.getParent()); node; node = node->getIDom())
    for (Instruction &step : reverse(*node->getBlock())) {
      if (&step == &fork || !dominators.dominates(&step, &fork)) continue;
      if (called_name(step) == "__kmpc_push_num_threads" && step.getDebugLoc() && fork.getDebugLoc() &&
          step.getDebugLoc().getLine() == fork.getDebugLoc().getLine())
        return step.getOperand(2);
      if (called_name(step) == "__kmpc_fork_call") return ConstantInt::get(Type::getInt32Ty(fork.getContext()), 0);
    }
  return ConstantInt::get(Type::getInt32Ty(fork.getContext()), 0);
}

void run_in_turn(CallInst &fork, const Step &step, Value *requested) {
  IRBuilder<> builder(&fork);
  Type *number = builder.getInt32Ty(), *wide = builder.getInt64Ty();
  Value *threads = call_named(builder, count_call, number, {requested}), *count = builder.CreateZExt(threads, wide);
  Value *identity = allocate(builder, number), *reached = allocate(builder, number);
  Value *mailbox = allocate(builder, builder.getPtrTy()), *size = builder.getInt64(step.frame_size);
  for (Value *variable : {identity, reached}) builder.CreateStore(builder.getInt32(0), variable);
  Value *stack = step.frame_size == 0 ? nullptr : builder.CreateStackSave(), *frames = mailbox;
  if (stack) {
    frames = builder.CreateAlloca(builder.getInt8Ty(), builder.CreateMul(count, size), "frames");
    cast<AllocaInst>(frames)->setAlignment(Align(frame_align));
  }
  BasicBlock *phase = fork.getParent()->splitBasicBlock(&fork, "phase");
  builder.SetInsertPoint(&fork);
  Value *from = builder.CreateLoad(number, reached);
  builder.CreateStore(
      builder.CreateSelect(builder.CreateIsNeg(from), builder.CreateXor(from, some_gave_way), builder.getInt32(0)),
      reached);
  emit_loop(builder, count, [&](Value *thread) {
    SmallVector<Value *> arguments{identity, identity};
    append_range(arguments, drop_begin(fork.args(), 3));
    arguments.append({builder.CreateTrunc(thread, number), threads, from, reached,
                      builder.CreatePtrAdd(frames, builder.CreateMul(thread, size)), mailbox});
    builder.CreateCall(step.function, arguments)->setDebugLoc(fork.getDebugLoc());
  });
  if (step.has_barriers) {
    Value *goes_on = builder.CreateIsNotNull(builder.CreateLoad(number, reached));
    BasicBlock *last = fork.getParent(), *after = last->splitBasicBlock(&fork);
    ReplaceInstWithInst(last->getTerminator(), BranchInst::Create(phase, after, goes_on));
  }
  if (stack) IRBuilder<>(&fork).CreateStackRestore(stack);
  fork.eraseFromParent();
}

/// Whether a call starts a `parallel` whose effect may depend on its number of threads.
bool shows_threads(const Instruction &fork) {
  if (called_name(fork) != "__kmpc_fork_call") return false;
  const Reach reach(&outlined_by(cast<CallInst>(fork)));
  return reach.find(asks_for_thread) || !reach.find(is_static_loop);
}

bool limits_threads(const Instruction &step) {
  const StringRef name = called_name(step);
  return name == "__kmpc_push_num_threads" || name == "omp_set_num_threads" ||
         (name == "__kmpc_push_num_teams" && step.getOperand(3) != ConstantInt::get(step.getOperand(3)->getType(), 0));
}

} // namespace

bool counts_on_threads(Function &region) {
  const Reach reach(&region);
  // In an `ordered` loop they would have to wait for each other.
  return reach.find(limits_threads) && reach.find(shows_threads) &&
         !reach.find([](const Instruction &step) { return called_name(step) == "__kmpc_ordered"; });
}

void run_threads_in_turn(Module &module, ArrayRef<Function *> regions) {
  if (regions.empty()) return;
  DenseSet<const Function *> thread_users = find_users(module, depends_on_thread);
  const DenseSet<const Function *> recursive = recursive_functions(module);
  const Reach reach(regions);
  SmallVector<std::pair<CallInst *, Value *>> forks;
  SmallPtrSet<const Function *, 8> outlined;
  // A `parallel` inside another has one thread.
  for (Function *function : reach.functions()) {
    if (thread_users.contains(function) && !function->getName().contains(".omp_outlined") &&
        (recursive.contains(function) || function->hasAddressTaken()))
      fail({function->getSubprogram()->getFilename().str(), function->getSubprogram()->getLine(), 1},
           in_quotes(function->getName()) + " depends on the thread that calls it, which is not supported in a "
                                            "function that is recursive or is called through a pointer");
    if (outlined.contains(function)) {
      for (const Function *inner : Reach(function).functions()) outlined.insert(inner);
      continue;
    }
    for (CallInst *fork : all_of_kind<CallInst>(*function))
      if (shows_threads(*fork)) {
        outlined.insert(&outlined_by(*fork));
        forks.emplace_back(fork, requested_threads(*fork));
      }
  }
  const DenseSet<const Function *> listeners = find_users(module, synchronises);
  for (const Function *function : listeners)
    if (!recursive.contains(function)) thread_users.insert(function);
  for (const auto &[fork, requested] : forks)
    run_in_turn(*fork, Step(outlined_by(*fork), thread_users, listeners), requested);
}

bool concerns_thread_limit(const Instruction &instruction) {
  return is_contained({count_call, "__kmpc_push_num_teams", "omp_set_num_threads", "omp_get_max_threads",
                       "omp_get_thread_limit", "omp_get_teams_thread_limit"},
                      called_name(instruction));
}

void keep_thread_limit(Function &body, bool has_threads) {
  IRBuilder<> builder(&*body.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  Type *number = builder.getInt32Ty();
  Value *limit = allocate(builder, number), *usual = allocate(builder, number);
  builder.CreateStore(builder.getInt32(has_threads ? most_threads : 1), limit);
  builder.CreateStore(builder.getInt32(1), usual);
  const auto within_limit = [&](Value *wanted) {
    return builder.CreateSelect(
        builder.CreateICmpSGT(wanted, builder.getInt32(0)),
        builder.CreateBinaryIntrinsic(Intrinsic::smin, wanted, builder.CreateLoad(number, limit)),
        builder.CreateLoad(number, usual));
  };
  for (CallInst *call : all_of_kind<CallInst>(body)) {
    if (!concerns_thread_limit(*call)) continue;
    const StringRef name = called_name(*call);
    builder.SetInsertPoint(call);
    if (name == "__kmpc_push_num_teams") {
      Value *given = call->getArgOperand(3), *threads = within_limit(given);
      builder.CreateStore(threads, usual);
      builder.CreateStore(builder.CreateSelect(builder.CreateIsNull(given), builder.CreateLoad(number, limit), threads),
                          limit);
    }
    if (name == "omp_set_num_threads") builder.CreateStore(within_limit(call->getArgOperand(0)), usual);
    replace(call, call->getType()->isVoidTy() ? nullptr
                  : name == count_call        ? within_limit(call->getArgOperand(0))
                                              : builder.CreateLoad(number, name.ends_with("limit") ? limit : usual));
  }
}

} // namespace oclcc::offload
