#include "tune/tile/item.hpp"

#include "tune/evolution.hpp"

#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

namespace oclcc::tile {
namespace {

/// With `restrict`, these keep in registers what the source updates in a buffer.
constexpr const char *item_passes =
    "sroa,instcombine<no-verify-fixpoint>,simplifycfg,loop-mssa(licm),gvn,instcombine<no-verify-fixpoint>,simplifycfg";

/// The rounds of a stencil's loops are the loads that neighbours share. Returns whether it has unrolled any.
bool unroll_short_loops(Function &function) {
  constexpr unsigned most_rounds = 15, most_size = 800;
  bool any = false;
  {
    Evolution evolution(function);
    unsigned size = function.getInstructionCount();
    for (Loop *loop : evolution.loops.getLoopsInPreorder()) {
      const unsigned rounds = evolution.scalars.getSmallConstantTripCount(loop);
      if (!loop->isInnermost() || rounds == 0 || rounds > most_rounds ||
          getBooleanLoopAttribute(loop, "llvm.loop.unroll.full"))
        continue;
      for (const BasicBlock *block : loop->blocks()) size += (rounds - 1) * block->size();
      if (size > most_size) break;
      addStringMetadataToLoop(loop, "llvm.loop.unroll.full", 1);
      any = true;
    }
  }
  if (any) tidy(function, "loop(loop-unroll-full),simplifycfg");
  return any;
}

bool only_returns(const BasicBlock *block) { return isa<ReturnInst>(block->front()); }

} // namespace

Item::Item(Function &launch, const format::Kernel &kernel)
    : launch_(launch), indices_(kernel.index_count()), first_bound_(kernel.parameters.size() - indices_) {
  IRBuilder<> types(launch.getContext());
  SmallVector<Type *> parts;
  for (unsigned dimension = 0; dimension < indices_; ++dimension)
    parts.append({types.getInt64Ty(), types.getInt32Ty(), types.getInt1Ty(), types.getInt32Ty(), types.getInt32Ty()});
  ValueToValueMapTy map;
  function_ = append_parameters(*CloneFunction(&launch, map), parts);
  take_members(kernel);
  for (Argument &parameter : make_range(function_->arg_begin(), function_->arg_begin() + launch.arg_size())) {
    parameter.removeAttr(Attribute::ByVal);
    if (parameter.getType()->isPointerTy()) parameter.addAttr(Attribute::NoAlias);
  }
  for (const auto &[position, parameter] : enumerate(drop_begin(kernel.parameters, indices_))) {
    if (!parameter.is_offset) continue;
    Argument *offset = function_->getArg(position);
    Value *aligned = IRBuilder<>(&*function_->front().getFirstNonPHIOrDbgOrAlloca())
                         .CreateAnd(offset, -std::int64_t{format::tiled_alignment});
    offset->replaceUsesWithIf(aligned, [&](const Use &use) { return use.getUser() != aligned; });
  }
  for (CallInst *call : all_of_kind<CallInst>(*function_))
    if (builtin_name(*call) == "index")
      replace(call, part(cast<ConstantInt>(call->getArgOperand(0))->getZExtValue(), Part::index));
  for (unsigned dimension = 0; dimension < indices_; ++dimension) {
    part(dimension, Part::index)
        ->addAttr(Attribute::get(types.getContext(), Attribute::Range,
                                 ConstantRange(APInt(64, 0), APInt(64, format::max_tiled_index))));
    function_->getArg(first_bound_ + 2 * dimension + 1)->replaceAllUsesWith(types.getInt64(INT64_MAX));
  }
  tidy(*function_, "instcombine<no-verify-fixpoint>,simplifycfg");
  take_over_guards();
  for (bool again = true; again;) again = unroll_short_loops(*function_);
  tidy(*function_, item_passes);
  tune::forward_stores(*function_);
  tidy(*function_, "dce,lower-switch,mergereturn,loop-simplify,lcssa");
}

Item::Item(const Item &other)
    : launch_(other.launch_), indices_(other.indices_), first_bound_(other.first_bound_), members_(other.members_),
      limits_(other.limits_) {
  ValueToValueMapTy map;
  function_ = CloneFunction(other.function_, map);
}

void Item::share(const Value *buffer) {
  if (const auto *parameter = dyn_cast_or_null<Argument>(buffer))
    function_->removeParamAttr(parameter->getArgNo(), Attribute::NoAlias);
}

/// Copies a value that comes from the launch's parameters to where no pass on the item can change it.
Value *Item::hold(Value *value) {
  IRBuilder<> builder(function_->getContext());
  Function *holder = start_function(builder, module(), "holder", launch_.getFunctionType()->params());
  holder->setLinkage(GlobalValue::InternalLinkage);
  Rebuilt known;
  for (auto [own, held] : zip(function_->args(), holder->args())) known[&own] = &held;
  return rebuild(builder, value, known, [](Value *) { return nullptr; });
}

/// A kernel that starts with `if (i >= n) return;` would part its group there. The range ends at `n` instead.
void Item::take_over_guards() {
  for (BasicBlock *block = &function_->getEntryBlock();;) {
    auto *branch = dyn_cast<BranchInst>(block->getTerminator());
    if (!branch || !branch->isConditional() || any_of(*block, std::mem_fn(&Instruction::mayHaveSideEffects))) return;
    const bool holds = only_returns(branch->getSuccessor(1));
    SmallVector<Value *> shared;
    if ((!holds && !only_returns(branch->getSuccessor(0))) || !take_over(branch->getCondition(), holds, shared)) return;
    IRBuilder<> builder(branch);
    Value *rest = builder.getInt1(holds);
    for (Value *part : shared) {
      part = builder.CreateFreeze(part);
      rest = holds ? builder.CreateAnd(part, rest) : builder.CreateOr(part, rest);
    }
    branch->setCondition(rest);
    block = branch->getSuccessor(holds ? 0 : 1);
    if (!block->getSinglePredecessor()) return;
  }
}

/// Returns whether the limits now imply that `condition` is as `holds` says, but for its parts that are the same for
/// all indices, which go to `shared`. The limits that it sets are sound either way.
bool Item::take_over(Value *condition, bool holds, SmallVectorImpl<Value *> &shared) {
  using namespace PatternMatch;
  Value *left = nullptr, *right = nullptr;
  if (holds ? match(condition, m_LogicalAnd(m_Value(left), m_Value(right)))
            : match(condition, m_LogicalOr(m_Value(left), m_Value(right))))
    return take_over(left, holds, shared) && take_over(right, holds, shared);
  if (comes_from_parameters(condition, first_bound_)) return shared.push_back(condition), true;
  auto *test = dyn_cast<ICmpInst>(condition);
  for (unsigned dimension = 0; test && dimension < indices_; ++dimension)
    for (const unsigned side : {0U, 1U}) {
      CmpInst::Predicate predicate = holds ? test->getPredicate() : test->getInversePredicate();
      if (side == 1) predicate = CmpInst::getSwappedPredicate(predicate);
      Value *bound = test->getOperand(1 - side);
      if (!match(test->getOperand(side), m_TruncOrSelf(m_Specific(part(dimension, Part::index)))) ||
          !is_contained({32U, 64U}, bound->getType()->getIntegerBitWidth()) || limits_[dimension] ||
          !is_contained({CmpInst::ICMP_SLT, CmpInst::ICMP_ULT}, predicate) ||
          !comes_from_parameters(bound, first_bound_))
        continue;
      IRBuilder<> builder(test);
      bound = builder.CreateIntCast(bound, builder.getInt64Ty(), predicate == CmpInst::ICMP_SLT);
      if (predicate == CmpInst::ICMP_ULT)
        bound = builder.CreateBinaryIntrinsic(Intrinsic::umin, bound, builder.getInt64(INT64_MAX));
      limits_[dimension] = hold(bound);
      return true;
    }
  return false;
}

bool comes_from_parameters(const Value *value, unsigned count) {
  return !is_computed_from(
      value,
      [&](const Value *source) {
        if (const auto *parameter = dyn_cast<Argument>(source)) return parameter->getArgNo() >= count;
        const auto *step = dyn_cast<Instruction>(source);
        return step && (step->mayReadOrWriteMemory() || !isSafeToSpeculativelyExecute(step));
      },
      false);
}

void tidy(Function &function, const Twine &passes) {
  run_passes(*function.getParent(), "function(" + passes + ")", {nullptr, false, is_device_math, &function});
}

void dissolve(Function &function) {
  // What `restrict` says of one call does not hold between several, nor between work-items.
  for (Argument &parameter : function.args()) parameter.removeAttr(Attribute::NoAlias);
  for (User *call : to_vector(function.users())) {
    InlineFunctionInfo info;
    InlineFunction(*cast<CallBase>(call), info, false, nullptr, false);
  }
  function.eraseFromParent();
}

Value *rebuild(IRBuilderBase &builder, Value *value, Rebuilt &known, function_ref<Value *(Value *)> leaf) {
  if (Value *made = known.lookup(value)) return made;
  if (isa<Constant>(value)) return value;
  if (Value *given = leaf(value)) return known[value] = given;
  if (isa<Argument>(value)) return value;
  Instruction *copy = cast<Instruction>(value)->clone();
  for (Use &operand : copy->operands()) operand = rebuild(builder, operand, known, leaf);
  return known[value] = builder.Insert(copy, value->getName());
}

void emit_unrolled(IRBuilderBase &builder, Value *count, unsigned times, function_ref<void(Value *)> body) {
  Value *whole = builder.CreateAnd(count, -static_cast<int>(times));
  emit_loop(builder, builder.getInt32(0), whole, builder.getInt32(times), [&](Value *first) {
    for (unsigned nth = 0; nth < times; ++nth) body(builder.CreateAdd(first, builder.getInt32(nth), "", true, true));
  });
  if (times > 1) emit_rolled(builder, whole, count, 1, body);
}

void emit_rolled(IRBuilderBase &builder, Value *begin, Value *end, unsigned step, function_ref<void(Value *)> body) {
  BasicBlock *latch = nullptr;
  emit_loop(builder, begin, end, builder.getInt32(step), [&](Value *round) {
    body(round);
    latch = builder.GetInsertBlock();
  });
  LLVMContext &context = builder.getContext();
  MDNode *rolled =
      MDNode::getDistinct(context, {nullptr, MDNode::get(context, MDString::get(context, "llvm.loop.unroll.disable"))});
  rolled->replaceOperandWith(0, rolled);
  latch->getTerminator()->setMetadata(LLVMContext::MD_loop, rolled);
}

Value *make_local(Module &module, std::uint64_t bytes, const Twine &name) {
  Type *type = ArrayType::get(Type::getInt8Ty(module.getContext()), alignTo(bytes, 16));
  auto *memory = new GlobalVariable(module, type, false, GlobalValue::PrivateLinkage, UndefValue::get(type), name,
                                    nullptr, GlobalValue::NotThreadLocal, local_space);
  memory->setAlignment(Align(16));
  return ConstantExpr::getAddrSpaceCast(memory, PointerType::get(module.getContext(), flat_space));
}

Value *thread_number(IRBuilderBase &builder) {
  CallInst *number = call_builtin(builder, "get_local_id", builder.getInt32Ty(), {builder.getInt32(0)});
  number->addRangeRetAttr(ConstantRange(APInt(32, 0), APInt(32, format::max_tiling_group)));
  return number;
}

Frame::Frame(const Item &item, format::Tiling &tiling) : IRBuilder<>(item.function().getContext()), item_(item) {
  Function &launch = item.launch();
  SmallVector<Type *> parameters(launch.getFunctionType()->params());
  if (tiling.table_argument >= 0) parameters.push_back(getInt32Ty());
  kernel_ = start_function(*this, item.module(), launch.getName() + ".tiled", parameters);
  tiling.symbol = kernel_->getName();
  kernel_->setAttributes(launch.getAttributes().removeFnAttribute(getContext(), Attribute::Memory));
  for (const auto kind : {Attribute::NoSync, Attribute::NoFree}) kernel_->removeFnAttr(kind);
  kernel_->addFnAttr(root::group, std::to_string(tiling.group));
  for (auto [parameter, model] : zip(kernel_->args(), launch.args())) {
    parameter.setName(model.getName());
    if (!parameter.getType()->isPointerTy() || parameter.hasByValAttr()) continue;
    if (item.function().getArg(parameter.getArgNo())->hasNoAliasAttr())
      parameter.addAttr(Attribute::NoAlias);
    else
      parameter.removeAttr(Attribute::NoAlias);
    parameter.addAttr(Attribute::getWithAlignment(getContext(), Align(format::tiled_alignment)));
  }

  Value *has_work = getTrue();
  for (unsigned axis = 0; axis < item.indices(); ++axis) {
    const unsigned dimension = tiling.axes[axis], bound = item.first_bound() + 2 * dimension;
    Value *group = call_builtin(*this, "get_group_id", getInt32Ty(), {getInt32(axis)});
    origins_[dimension] = CreateAdd(CreateTrunc(kernel_->getArg(bound), getInt32Ty()),
                                    CreateMul(group, getInt32(tiling.tile[axis]), "", true, true), "", true, true);
    Value *end = kernel_->getArg(bound + 1);
    if (Value *limit = item.limit(dimension)) {
      limit = compute(limit);
      end = CreateBinaryIntrinsic(Intrinsic::smin, end, limit);
      has_work = CreateAnd(CreateICmpSLT(CreateZExt(origins_[dimension], getInt64Ty()), end), has_work);
    }
    lasts_[dimension] = CreateSub(CreateTrunc(end, getInt32Ty()), getInt32(1));
  }
  Instruction *inside = nullptr;
  emit_if(*this, has_work, [&] { inside = &*GetInsertPoint(); });
  SetInsertPoint(inside);
}

Value *Frame::compute(Value *held) {
  return rebuild(*this, held, computed_, [&](Value *value) -> Value * {
    return isa<Argument>(value) ? kernel_->getArg(cast<Argument>(value)->getArgNo()) : nullptr;
  });
}

SmallVector<Value *> Frame::arguments() {
  SmallVector<Value *> values(make_pointer_range(kernel_->args()));
  values.truncate(item_.launch().arg_size());
  for (unsigned dimension = 0; dimension < item_.indices(); ++dimension)
    values.append(
        {CreateZExt(origin(dimension), getInt64Ty()), getInt32(0), getTrue(), origin(dimension), last(dimension)});
  for (Value *member : item_.members()) values.push_back(compute(member));
  return values;
}

} // namespace oclcc::tile
