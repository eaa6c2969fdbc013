// Where an index walks a row, and the loop's rounds may take any order, the lanes run consecutive rounds of that one
// index. One round becomes an item of its own, whose gang is made like any other.
#include "tune/vectorize/addresses.hpp"
#include "tune/vectorize/recurrences.hpp"
#include "tune/vectorize/steps.hpp"

#include <llvm/Analysis/VectorUtils.h>

namespace oclcc::vectorize {
namespace {

constexpr const char *inner_loop_attribute = "oclkit-inner-loop";

/// Whether lanes along the loop make more accesses consecutive than lanes across the indices do.
bool walks_rows(const Shapes &shapes, Loops &loops, const Loop &loop, ArrayRef<Instruction *> accesses) {
  unsigned rows = 0, others = 0;
  for (Instruction *access : accesses) {
    Value *pointer = getLoadStorePointerOperand(access);
    if (isa<AllocaInst>(getUnderlyingObject(pointer, 0))) return false;
    const std::optional<std::int64_t> step = loops.constant_step(loop, pointer);
    if (step && std::abs(*step) <= 4 * access_size(*access))
      rows += *step != 0 && (is_scattered(shapes, *access) || !loop.isInnermost());
    else
      ++others;
  }
  return rows > 2 * others;
}

class InnerLoop {
public:
  InnerLoop(Loops &loops, Loop &loop) : loops_(loops), loop_(loop), item_(*loop.getHeader()->getParent()) {}

  /// Why the rounds cannot run side by side, or nothing.
  StringRef find_obstacle(ArrayRef<Instruction *> accesses) {
    if (!loops_.is_counted(loop_)) return "the length of the row is not known before its loop";
    for (PHINode &phi : loop_.getHeader()->phis()) {
      if (loops_.induction(loop_, &phi)) continue;
      const std::optional<Recurrence> recurrence =
          Machine::is_bytes(phi.getType()) ? find_recurrence(loop_, phi) : std::nullopt;
      if (!recurrence)
        return "a round needs the one before; for a floating-point sum, `omp simd reduction` with -fopenmp-simd, or "
               "-ffast-math, allows a new order";
      recurrences_.push_back(*recurrence);
    }
    for (Instruction *store : accesses)
      if (isa<StoreInst>(store) && !all_of(accesses, [&](Instruction *other) {
            return loops_.keeps_rounds_apart(loop_, *cast<StoreInst>(store), *other);
          }))
        return "one round of the loop may use what another stores";
    for (PHINode &result : loop_.getExitBlock()->phis())
      if (!loop_.isLoopInvariant(result.getIncomingValue(0)) && !position_of(result))
        return "a value from its last round is used after the loop";
    return "";
  }

  /// Replaces the loop by a call. Returns the number of lanes, or 0 if it stays.
  unsigned outline(const Request &request) {
    Value *rounds = loops_.emit_rounds(loop_);
    Function *round = make_round();
    const Gang gang = make_gang(*round, {}, request);
    if (!gang.function) return round->eraseFromParent(), 0;
    BasicBlock *before = loop_.getLoopPreheader(), *exit = loop_.getExitBlock();
    IRBuilder<> builder(before->getTerminator());
    SmallVector<Value *> arguments{rounds};
    for (const Recurrence &each : recurrences_) arguments.push_back(each.phi->getIncomingValueForBlock(before));
    append_range(arguments, inputs_);
    Function *row = make_row(*round, gang, arguments);
    prepare_call_at(builder, before->getTerminator());
    Value *results = builder.CreateCall(row, arguments);
    for (PHINode &result : make_early_inc_range(exit->phis())) {
      const std::optional<unsigned> position = position_of(result);
      replace(&result, position ? builder.CreateExtractValue(results, *position) : result.getIncomingValue(0));
    }
    before->getTerminator()->replaceSuccessorWith(loop_.getHeader(), exit);
    return gang.width;
  }

private:
  Value *last_value(const Recurrence &each) const { return each.phi->getIncomingValueForBlock(loop_.getLoopLatch()); }

  std::optional<unsigned> position_of(const PHINode &result) const {
    for (const auto &[position, each] : enumerate(recurrences_))
      if (last_value(each) == result.getIncomingValue(0)) return position;
    return std::nullopt;
  }

  /// void round(i64 number, i64 the gang's first number, an array with each lane's value for each recurrence,
  /// inputs...)
  Function *make_round() {
    MapVector<PHINode *, std::pair<Value *, Value *>> counters;
    for (PHINode &phi : loop_.getHeader()->phis())
      if (const SCEVAddRecExpr *counter = loops_.induction(loop_, &phi))
        counters[&phi] = {phi.getIncomingValueForBlock(loop_.getLoopPreheader()),
                          loops_.emit(loop_, counter->getOperand(1))};
    const auto note_input = [&](Value *value) {
      if (isa<Argument, Instruction>(value) && loop_.isLoopInvariant(value)) inputs_.insert(value);
    };
    for (const auto &[start, step] : make_second_range(counters)) note_input(start), note_input(step);
    for (BasicBlock *block : loop_.blocks())
      for (Instruction &instruction : *block) for_each(instruction.operand_values(), note_input);

    IRBuilder<> builder(item_.getContext());
    SmallVector<Type *> types(2, builder.getInt64Ty());
    types.append(recurrences_.size(), builder.getPtrTy());
    for (Value *input : inputs_) types.push_back(input->getType());
    Function *round = start_function(builder, *item_.getParent(), item_.getName() + ".round", types);
    ValueToValueMapTy map;
    for (auto [input, parameter] : zip(inputs_, drop_begin(round->args(), 2 + recurrences_.size())))
      map[input] = &parameter;
    const SmallVector<BasicBlock *> blocks = map_to_vector(loop_.blocks(), [&](BasicBlock *block) {
      return cast<BasicBlock>(map[block] = CloneBasicBlock(block, map, "", round));
    });
    stripDebugInfo(*round);
    remapInstructionsInBlocks(blocks, map);

    const auto own = [&](Value *value) { return isa<Constant>(value) ? value : &*map[value]; };
    auto *latch = cast<BasicBlock>(map[loop_.getLoopLatch()]);
    latch->getTerminator()->eraseFromParent();
    IRBuilder<> end(latch);
    Value *lane = builder.CreateSub(round->getArg(0), round->getArg(1));
    for (const auto &[position, each] : enumerate(recurrences_)) {
      // A lane's part of a sum may overflow where the whole does not.
      for (Instruction *step : each.steps) cast<Instruction>(own(step))->dropPoisonGeneratingFlags();
      Value *place = builder.CreateGEP(each.phi->getType(), round->getArg(2 + position), lane);
      LoadInst *held = builder.CreateLoad(each.phi->getType(), place);
      mark_interleaved(*held);
      mark_interleaved(*end.CreateStore(own(last_value(each)), place));
      replace(cast<Instruction>(own(each.phi)), held);
    }
    end.CreateRetVoid();
    for (const auto &[phi, sequence] : counters)
      replace(cast<Instruction>(own(phi)),
              emit_advance(builder, own(sequence.first), own(sequence.second), round->getArg(0)));
    ReplaceInstWithInst(round->front().getTerminator(), BranchInst::Create(blocks[0]));
    inherit_context(*round, item_);
    run_function_passes(*round, "adce,instsimplify,simplifycfg");
    return round;
  }

  /// {results} row(i64 rounds, the recurrences' initial values, inputs...)
  Function *make_row(Function &round, const Gang &gang, ArrayRef<Value *> model) {
    IRBuilder<> builder(item_.getContext());
    const auto type_of = [](const Value *value) { return value->getType(); };
    Type *result = builder.getVoidTy();
    if (!recurrences_.empty())
      result = StructType::get(item_.getContext(), map_to_vector(model.slice(1, recurrences_.size()), type_of));
    Function *row = Function::Create(FunctionType::get(result, map_to_vector(model, type_of), false),
                                     GlobalValue::InternalLinkage, item_.getName() + ".row", item_.getParent());
    builder.SetInsertPoint(BasicBlock::Create(item_.getContext(), "start", row));
    Instruction *placeholder = builder.CreateUnreachable();
    builder.SetInsertPoint(placeholder);
    SmallVector<Value *> arguments(2);
    for (const auto &[position, each] : enumerate(recurrences_)) {
      Value *initial = row->getArg(1 + position);
      Value *lanes = builder.CreateVectorSplat(gang.width, each.neutral(initial));
      builder.CreateStore(builder.CreateInsertElement(lanes, initial, std::uint64_t{0}),
                          arguments.emplace_back(allocate(builder, lanes->getType(), "lanes")));
    }
    append_range(arguments, make_pointer_range(drop_begin(row->args(), 1 + recurrences_.size())));
    emit_rounds(builder, round, gang, arguments, row->getArg(0));

    Value *results = recurrences_.empty() ? nullptr : PoisonValue::get(result);
    for (const auto &[position, each] : enumerate(recurrences_)) {
      Value *lanes = builder.CreateLoad(FixedVectorType::get(each.phi->getType(), gang.width), arguments[2 + position]);
      const Recurrence &recurrence = each;
      Value *total = fold_lanes(builder, lanes, [&](Value *a, Value *b) { return recurrence.combine(builder, a, b); });
      results = builder.CreateInsertValue(results, total, position);
    }
    builder.CreateRet(results);
    placeholder->eraseFromParent();
    inherit_context(*row, item_);
    mark_caller(*row, gang);
    row->setDoesNotThrow();
    row->addFnAttr(Attribute::NoInline);
    row->addFnAttr(inner_loop_attribute);
    return row;
  }

  static void emit_rounds(IRBuilderBase &builder, Function &round, const Gang &gang, ArrayRef<Value *> arguments,
                          Value *rounds) {
    const auto call = [&](Function *function, Value *first, ArrayRef<Value *> more) {
      SmallVector<Value *> all(arguments);
      all[0] = all[1] = first;
      append_range(all, more);
      CallInst *made = builder.CreateCall(function, all);
      made->addFnAttr(Attribute::AlwaysInline);
      return made;
    };
    const auto run = [&](Value *first, Value *count) {
      emit_if(builder, builder.CreateNot(call(gang.function, first, {builder.getInt64(0), count})), [&] {
        emit_loop(builder, count, [&](Value *lane) { call(&round, builder.CreateAdd(first, lane), {}); });
      });
    };
    Value *width = builder.getInt64(gang.width), *rest = builder.CreateURem(rounds, width);
    Value *tail = builder.CreateSub(rounds, rest);
    emit_loop(builder, builder.getInt64(0), tail, width, [&](Value *first) { run(first, width); });
    emit_if(builder, builder.CreateIsNotNull(rest), [&] { run(tail, rest); });
  }

  Loops &loops_;
  Loop &loop_;
  Function &item_;
  SmallVector<Recurrence> recurrences_;
  SetVector<Value *> inputs_;
};

} // namespace

unsigned give_rows_lanes(Function &item, Request request, std::string &why) {
  request.always = true;
  unsigned count = 0;
  SmallPtrSet<const BasicBlock *, 8> tried;
  for (bool changed = has_loops(item); std::exchange(changed, false);) {
    close_loops(item);
    {
      const Shapes shapes(item, {{item.getArg(0), {Shape::strided, 1}}});
      Loops loops(item);
      for (Loop *loop : loops.nest.getLoopsInPreorder()) {
        const std::optional<SmallVector<Instruction *>> accesses = plain_accesses(*loop);
        if (!tried.insert(loop->getHeader()).second || !accesses || !walks_rows(shapes, loops, *loop, *accesses))
          continue;
        InnerLoop inner(loops, *loop);
        if (const StringRef obstacle = inner.find_obstacle(*accesses); !obstacle.empty()) {
          why = obstacle;
          continue;
        }
        count += inner.outline(request) != 0;
        changed = true;
        break;
      }
    }
    EliminateUnreachableBlocks(item);
  }
  return count;
}

bool is_inner_loop(const Function &function) { return function.hasFnAttribute(inner_loop_attribute); }

} // namespace oclcc::vectorize
