// A short kernel with no loop spends much of its time being started, and has few loads in flight. Its specialised
// copy therefore runs several indices in each work-item, along the last dimension.
#include "tune/passes.hpp"

namespace oclcc::tune {
namespace {

bool is_short_and_straight(Function &copy) {
  constexpr unsigned max_size = 160;
  return !has_loops(copy) && copy.getInstructionCount() <= max_size && none_of(instructions(copy), [](Instruction &i) {
    return isa<AllocaInst>(i) || (callee_of(i) && !callee_of(i)->isDeclaration());
  });
}

/// With so much to load, single indices already keep the memory busy.
bool loads_enough(Function &copy) {
  constexpr std::uint64_t enough = 16;
  std::uint64_t bytes = 0;
  for (const LoadInst *load : all_of_kind<LoadInst>(copy))
    bytes += copy.getDataLayout().getTypeStoreSize(load->getType());
  return bytes >= enough;
}

/// Along x, the group's size decides which copy of the body runs an index, and that size is chosen by timing. So the
/// copies must round alike, and keep no freedom that a later pass could use in only some of them.
void settle_rounding(Function &copy) {
  copy.removeFnAttr("unsafe-fp-math");
  for (Instruction &step : instructions(copy)) {
    if (!isa<FPMathOperator>(step)) continue;
    step.setHasAllowReassoc(false);
    step.setHasAllowReciprocal(false);
    step.setHasAllowContract(false);
  }
}

/// A copy that takes its global id in one dimension as a last parameter.
Function *copy_body(Function &copy, unsigned dimension) {
  ValueToValueMapTy map;
  Function *body = append_parameters(*CloneFunction(&copy, map), {Type::getInt32Ty(copy.getContext())});
  body->setLinkage(GlobalValue::InternalLinkage);
  body->addFnAttr(Attribute::AlwaysInline);
  for (CallInst *call : all_of_kind<CallInst>(*body))
    if (builtin_name(*call) == "get_global_id" && cast<ConstantInt>(call->getArgOperand(0))->equalsInt(dimension))
      replace(call, body->getArg(body->arg_size() - 1));
  return body;
}

/// Takes every index to be below its end. The bounds are the parameters from `first_bound` on.
void remove_guards(Function &body, unsigned first_bound, unsigned indices) {
  for (ICmpInst *guard : all_of_kind<ICmpInst>(body)) {
    const auto *narrowed = dyn_cast<TruncInst>(guard->getOperand(1));
    const auto *end = narrowed ? dyn_cast<Argument>(narrowed->getOperand(0)) : nullptr;
    if (end && end->getArgNo() >= first_bound && end->getArgNo() < first_bound + 2 * indices &&
        is_contained({CmpInst::ICMP_SLT, CmpInst::ICMP_SGE}, guard->getPredicate()))
      replace(guard, ConstantInt::getBool(guard->getType(), guard->getPredicate() == CmpInst::ICMP_SLT));
  }
}

} // namespace

unsigned coarsen(Function &copy, unsigned first_bound, unsigned indices) {
  constexpr unsigned span = 4;
  if (!is_short_and_straight(copy) || (indices == 1 && loads_enough(copy))) return 1;
  const unsigned last = indices - 1;
  if (last == 0) settle_rounding(copy);
  Function *guarded = copy_body(copy, last), *unguarded = copy_body(copy, last);
  remove_guards(*unguarded, first_bound, indices);
  copy.deleteBody();
  IRBuilder<> builder(BasicBlock::Create(copy.getContext(), "start", &copy));
  builder.SetInsertPoint(builder.CreateRetVoid());
  Type *narrow = builder.getInt32Ty();
  const auto query = [&](StringRef name, unsigned dimension) {
    return call_builtin(builder, name, narrow, {builder.getInt32(dimension)});
  };

  // Along x, neighbouring work-items must keep neighbouring indices. Along y or z, a work-item's own are neighbours,
  // which often read the same values.
  Value *lane = last == 0 ? static_cast<Value *>(query("get_local_id", 0)) : builder.getInt32(0);
  Value *step = last == 0 ? static_cast<Value *>(query("get_local_size", 0)) : builder.getInt32(1);
  Value *first = builder.CreateNSWMul(builder.CreateNSWSub(query("get_global_id", last), lane), builder.getInt32(span));
  first = builder.CreateNSWAdd(first, lane);
  const auto id = [&](Value *nth) { return builder.CreateNSWAdd(first, builder.CreateNSWMul(nth, step)); };
  const auto run = [&](Function *body, Value *nth) {
    SmallVector<Value *> arguments(make_pointer_range(copy.args()));
    arguments.push_back(id(nth));
    builder.CreateCall(body, arguments);
  };

  Value *all_inside = builder.getTrue();
  for (unsigned dimension = 0; dimension < indices; ++dimension) {
    const auto bound = [&](unsigned end) {
      return builder.CreateTrunc(copy.getArg(first_bound + 2 * dimension + end), narrow);
    };
    Value *farthest = dimension == last ? id(builder.getInt32(span - 1)) : query("get_global_id", dimension);
    all_inside = builder.CreateAnd(builder.CreateICmpULT(builder.CreateAdd(farthest, bound(0)), bound(1)), all_inside);
  }
  Instruction *inside = nullptr, *edge = nullptr;
  SplitBlockAndInsertIfThenElse(all_inside, builder.GetInsertPoint(), &inside, &edge);
  builder.SetInsertPoint(inside);
  for (unsigned nth = 0; nth < span; ++nth) run(unguarded, builder.getInt32(nth));
  builder.SetInsertPoint(edge);
  emit_loop(builder, builder.getInt32(span), [&](Value *nth) { run(guarded, nth); });
  return span;
}

} // namespace oclcc::tune
