#include "offload/body.hpp"

#include "support/diagnostics.hpp"
#include "support/target.hpp"

#include <llvm/IR/PatternMatch.h>

namespace oclcc::offload {
namespace {

constexpr const char *division_call = "__oclkit_region_divide.", *rest_call = "__oclkit_region_rest.";

CallInst *call_pure(IRBuilderBase &builder, const Twine &name, Type *type, ArrayRef<Value *> arguments) {
  CallInst *call = call_named(builder, name + Twine(type->getIntegerBitWidth()), type, arguments);
  Function &callee = *call->getCalledFunction();
  callee.setDoesNotAccessMemory();
  for (const auto kind : {Attribute::NoUnwind, Attribute::WillReturn}) callee.addFnAttr(kind);
  return call;
}

Value *make_index(IRBuilderBase &builder, Type *type, unsigned position, bool is_signed) {
  CallInst *call = call_pure(builder, Body::index_call, type, {builder.getInt32(position)});
  if (is_signed) call->addRetAttr(Attribute::SExt);
  return call;
}

SmallVector<CallInst *> calls_starting_with(Function &function, StringRef prefix) {
  SmallVector<CallInst *> calls = all_of_kind<CallInst>(function);
  erase_if(calls, [&](const CallInst *call) { return !called_name(*call).starts_with(prefix); });
  return calls;
}

/// The steps of the link that prepare C++ look for the code that clang has made, so they must still find it.
bool is_plain_code(const Function &function) {
  return none_of(instructions(function), [](const Instruction &step) {
    return isa<ResumeInst>(step) || called_name(step).starts_with("__cxa_") ||
           (isa<CallBase>(step) && !callee_of(step));
  });
}

/// A loop's bounds may not change while it runs, so what they load is already there. Null if that is not enough.
Value *compute_early(Value *value, Instruction &place, const DominatorTree &dominators) {
  auto *step = dyn_cast<Instruction>(value);
  if (!step || dominators.dominates(step, &place)) return value;
  if (isa<PHINode, CallBase>(step) && (!isa<IntrinsicInst>(step) || step->mayReadOrWriteMemory())) return nullptr;
  SmallVector<Value *> operands;
  for (Value *operand : step->operand_values())
    if (!operands.emplace_back(compute_early(operand, place, dominators))) return nullptr;
  Instruction *copy = IRBuilder<>(&place).Insert(step->clone());
  for (const auto &[position, operand] : enumerate(operands)) copy->setOperand(position, operand);
  return copy;
}

} // namespace

Body::Body(Function &region, const DenseSet<const Function *> &team_users) {
  IRBuilder<> builder(region.getContext());
  SmallVector<Type *> types(first_parameter, builder.getInt32Ty());
  // The first parameter is for memory that OpenMP's own runtime for GPUs needs.
  for (Argument &captured : drop_begin(region.args())) {
    types.push_back(captured.getType());
    Parameter &parameter = parameters.emplace_back();
    parameter.name = captured.getName();
    parameter.position = captured.getArgNo() - 1;
    parameter.is_always_present =
        !captured.getType()->isPointerTy() || (captured.hasNonNullAttr() && parameter.name != "this");
  }
  function = start_function(builder, *region.getParent(), "__oclkit_region_body", types);
  SmallVector<Value *> arguments{Constant::getNullValue(builder.getPtrTy())};
  append_range(arguments, make_pointer_range(drop_begin(function->args(), first_parameter)));
  builder.CreateCall(&region, arguments);
  inherit_context(*function, region);
  for (Instruction &step : instructions(region))
    if (isa<AllocaInst>(step) && !step.getName().starts_with("of_region.")) step.setName("of_region." + step.getName());
  inline_calls([&](const Function &callee) {
    return &callee == &region || team_users.contains(&callee) || callee.getName().contains(".omp_outlined");
  });

  // The bodies of lambdas, and the accessors of classes, hide which pointers a loop follows.
  constexpr unsigned most_small = 80, most_in_all = 3000;
  const DenseSet<const Function *> recursive = recursive_functions(*function->getParent());
  unsigned size = function->getInstructionCount();
  inline_calls([&](const Function &callee) {
    const unsigned own = callee.getInstructionCount();
    const bool is_wanted =
        (own <= most_small || (callee.isDiscardableIfUnused() && callee.getName().contains("clE"))) &&
        size + own <= most_in_all && callee.getName().starts_with("_Z") && !callee.isInterposable() &&
        !callee.hasFnAttribute(Attribute::NoInline) && !recursive.contains(&callee) && is_plain_code(callee);
    size += is_wanted ? own : 0;
    return is_wanted;
  });
}

void Body::inline_calls(function_ref<bool(const Function &)> is_wanted) const {
  for (SmallVector<CallBase *> calls = all_of_kind<CallBase>(*function); !calls.empty();) {
    CallBase &call = *calls.pop_back_val();
    Function *callee = call.getCalledFunction();
    if (!callee || callee->isDeclaration() || !is_wanted(*callee)) continue;
    InlineFunctionInfo info;
    if (InlineFunction(call, info).isSuccess()) append_range(calls, info.InlinedCallSites);
  }
}

Argument *Body::add_parameter(const Parameter &parameter) {
  function = append_parameters(*function, {PointerType::getUnqual(function->getContext())});
  parameters.push_back(parameter);
  return value_of(parameters.size() - 1);
}

std::int64_t Body::parameter_for(ArrayRef<GlobalVariable *> variables, GlobalVariable *variable) {
  const Parameter wanted{as_written(variable->getName()), Source::variable, Passing::none,
                         find(variables, variable) - variables.begin()};
  const auto known = find_if(
      parameters, [&](const Parameter &one) { return one.source == wanted.source && one.position == wanted.position; });
  return known != parameters.end() ? known - parameters.begin() : add_parameter(wanted)->getArgNo() - first_parameter;
}

void Body::simplify() const {
  run_passes(
      *function->getParent(),
      "function(sroa,early-cse<memssa>,simplifycfg,instcombine<no-verify-fixpoint>,correlated-propagation,"
      "loop-mssa(loop-rotate,loop-deletion),gvn<no-pre;no-load-pre>,instcombine<no-verify-fixpoint>,simplifycfg,adce)",
      {nullptr, false, [](StringRef) { return false; }, function});
}

void Body::run_as_teams() const {
  for (CallInst *call : all_of_kind<CallInst>(*function)) {
    if (!depends_on_team(*call)) continue;
    const StringRef name = called_name(*call);
    if (name.starts_with("omp_"))
      replace(call, function->getArg(name == "omp_get_team_num" ? 0 : name == "omp_get_num_teams" ? 1 : 2));
    else
      share_among_teams(*call, function->getArg(0), function->getArg(1));
  }
  simplify();
}

/// clang has one counter for collapsed loops, and divides it. As calls, those divisions last through the optimiser.
void Body::hide_collapsing_divisions() const {
  const auto is_counter = [](const Value *value) {
    return isa<LoadInst>(value) && cast<LoadInst>(value)->getPointerOperand()->getName().starts_with(".omp.iv");
  };
  SmallVector<std::pair<Instruction *, Value *>> rests;
  for (BinaryOperator *division : all_of_kind<BinaryOperator>(*function)) {
    if (!is_contained({Instruction::SDiv, Instruction::UDiv}, division->getOpcode()) ||
        !is_computed_from(division->getOperand(0), is_counter, false))
      continue;
    // The rest is `counter - counter / divisor * divisor`, with each operand worked out anew.
    User *product = division->hasOneUse() ? division->user_back() : nullptr;
    auto *rest = product && product->hasOneUse() ? dyn_cast<BinaryOperator>(product->user_back()) : nullptr;
    using namespace PatternMatch;
    if (Value *whole = nullptr; rest && match(rest, m_Sub(m_Value(whole), m_Mul(m_Specific(division), m_Value()))) &&
                                is_computed_from(whole, is_counter, false))
      rests.emplace_back(rest, division->getOperand(1));
    IRBuilder<> builder(division);
    replace(division,
            call_pure(builder, division_call, division->getType(), {division->getOperand(0), division->getOperand(1)}));
  }
  for (const auto &[rest, divisor] : rests) {
    IRBuilder<> builder(rest);
    replace(rest, call_pure(builder, rest_call, rest->getType(), {rest->getOperand(0), divisor}));
  }
}

/// If the fastest index is divided, the quotient and the rest become indices of their own.
bool Body::split_index(CallInst &range) {
  const auto is_fastest = [&](const Value *value) {
    return called_name(*value).starts_with(index_call) &&
           cast<ConstantInt>(cast<CallInst>(value)->getArgOperand(0))->equalsInt(indices - 1);
  };
  const SmallVector<CallInst *> divisions = calls_starting_with(*function, division_call);
  const auto *found = find_if(divisions, [&](const CallInst *one) { return is_fastest(one->getArgOperand(0)); });
  Value *divisor =
      found == divisions.end() ? nullptr : compute_early((*found)->getArgOperand(1), range, DominatorTree(*function));
  if (!divisor) return false;
  SmallVector<CallInst *> wholes = calls_starting_with(*function, index_call);
  erase_if(wholes, [&](const CallInst *one) { return !is_fastest(one); });
  const bool is_signed = wholes[0]->hasRetAttr(Attribute::SExt);
  IRBuilder<> builder(range.getNextNode());
  Value *quotient = make_index(builder, divisor->getType(), indices - 1, is_signed);
  Value *rest = make_index(builder, divisor->getType(), indices, is_signed);
  Value *whole =
      builder.CreateAdd(builder.CreateMul(quotient, divisor, "", true, is_signed), rest, "", true, is_signed);
  for (CallInst *call : calls_starting_with(*function, rest_call))
    if (is_contained(wholes, call->getArgOperand(0))) replace(call, rest);
  for (CallInst *division : divisions)
    if (is_contained(wholes, division->getArgOperand(0))) replace(division, quotient);
  for (CallInst *old : wholes) replace(old, whole);
  range.setArgOperand(indices++, IRBuilder<>(&range).CreateZExt(divisor, builder.getInt64Ty()));
  simplify();
  return true;
}

bool Body::run_as_iterations() {
  for (CallInst *call : all_of_kind<CallInst>(*function)) {
    if (called_name(*call) == "omp_get_device_num") {
      replace(call, function->getArg(2));
    } else if (depends_on_team(*call)) {
      LoopCall loop(*call);
      Value *highest = loop.highest(), *one = loop.getInt64(1);
      Value *count = loop.CreateAdd(loop.CreateIntCast(highest, loop.getInt64Ty(), loop.is_signed()), one);
      Function &range = *call_named(loop, range_call, loop.getVoidTy(), {count, one, one})->getCalledFunction();
      range.setOnlyAccessesInaccessibleMemory();
      for (const auto kind : {Attribute::NoUnwind, Attribute::WillReturn}) range.addFnAttr(kind);
      Value *index = make_index(loop, highest->getType(), 0, loop.is_signed());
      loop.CreateAssumption(loop.is_signed() ? loop.CreateICmpSLE(index, highest) : loop.CreateICmpULE(index, highest));
      // A loop that takes chunks in turn ends when it passes the highest iteration, and any other at the end of its
      // share.
      Value *stride = loop.is_in_blocks() ? ConstantInt::get(index->getType(), 1)
                                          : loop.CreateSub(loop.CreateTrunc(count, index->getType()), index);
      loop.give(index, index, stride, loop.CreateICmpEQ(index, highest));
    }
  }
  hide_collapsing_divisions();
  for (int round = 0; round < 2; ++round) simplify();
  for (AssumeInst *hint : all_of_kind<AssumeInst>(*function)) hint->eraseFromParent();
  const SmallVector<CallInst *> ranges = calls_starting_with(*function, range_call);
  while (ranges.size() == 1 && indices < 3 && split_index(*calls_starting_with(*function, range_call).front()))
    continue;
  for (CallInst *call : calls_starting_with(*function, division_call))
    replace(call, IRBuilder<>(call).CreateUDiv(call->getArgOperand(0), call->getArgOperand(1)));
  for (CallInst *call : calls_starting_with(*function, rest_call))
    replace(call, IRBuilder<>(call).CreateURem(call->getArgOperand(0), call->getArgOperand(1)));
  simplify();
  return !ranges.empty();
}

} // namespace oclcc::offload
