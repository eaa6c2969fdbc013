// What LLVM's scalar evolution knows of addresses, and its passes on GPU code do not.
#include "tune/evolution.hpp"
#include "tune/tile/steps.hpp"

namespace oclcc::tile {
namespace {

/// A number that is negative just if a test of 32-bit numbers holds; null if there is none.
const SCEV *as_sign(Value *condition, ScalarEvolution &scalars) {
  const auto *test = dyn_cast<ICmpInst>(condition);
  if (!test || !test->getOperand(0)->getType()->isIntegerTy(32)) return nullptr;
  Type *wide = Type::getInt64Ty(test->getContext());
  const auto side = [&](unsigned nth) {
    const SCEV *number = scalars.getSCEV(test->getOperand(nth));
    return test->isSigned() ? scalars.getSignExtendExpr(number, wide) : scalars.getZeroExtendExpr(number, wide);
  };
  CmpInst::Predicate predicate = test->getPredicate();
  if (test->isEquality() && !side(1)->isZero()) return nullptr;
  if (test->isEquality()) predicate = predicate == CmpInst::ICMP_EQ ? CmpInst::ICMP_ULE : CmpInst::ICMP_UGT;
  const bool is_less = ICmpInst::isLT(predicate) || ICmpInst::isLE(predicate);
  const SCEV *difference = scalars.getMinusSCEV(side(is_less ? 0 : 1), side(is_less ? 1 : 0));
  return CmpInst::isStrictPredicate(predicate) ? difference : scalars.getAddExpr(difference, scalars.getMinusOne(wide));
}

} // namespace

void share_selects(Function &function) {
  Evolution evolution(function);
  ScalarEvolution &scalars = evolution.scalars;
  DenseMap<std::tuple<const SCEV *, const SCEV *, const SCEV *>, SelectInst *> made;
  for (BasicBlock *block : ReversePostOrderTraversal<Function *>(&function))
    for (Instruction &step : make_early_inc_range(*block)) {
      auto *select = dyn_cast<SelectInst>(&step);
      const SCEV *sign =
          select && select->getType()->isIntegerTy() ? as_sign(select->getCondition(), scalars) : nullptr;
      if (!sign) continue;
      const SCEV *yes = scalars.getSCEV(select->getTrueValue()), *no = scalars.getSCEV(select->getFalseValue());
      SelectInst *earlier = made.lookup({scalars.getNotSCEV(sign), no, yes});
      if (!earlier) earlier = made.try_emplace({sign, yes, no}, select).first->second;
      Value *same = scalars.isKnownNonNegative(sign)                  ? select->getFalseValue()
                    : evolution.dominators.dominates(earlier, select) ? earlier
                                                                      : nullptr;
      if (!same) continue;
      scalars.forgetValue(select);
      replace(select, same);
    }
}

void raise_alignments(Function &function) {
  if (function.isDeclaration()) return;
  Evolution evolution(function);
  ScalarEvolution &scalars = evolution.scalars;
  for (Instruction &access : instructions(function)) {
    Value *pointer = getLoadStorePointerOperand(&access);
    const SCEV *address = pointer ? scalars.getSCEV(pointer) : nullptr;
    const auto *base = address ? dyn_cast<SCEVUnknown>(scalars.getPointerBase(address)) : nullptr;
    if (!base) continue;
    const unsigned zeros = std::min(scalars.getMinTrailingZeros(evolution.offset_in_object(pointer)), 4U);
    const Align known = std::min(base->getValue()->stripPointerCasts()->getPointerAlignment(function.getDataLayout()),
                                 Align(1U << zeros));
    const Align align = std::max(known, getLoadStoreAlignment(&access));
    isa<LoadInst>(access) ? cast<LoadInst>(access).setAlignment(align) : cast<StoreInst>(access).setAlignment(align);
  }
}

void share_addresses(Function &function) {
  constexpr std::int64_t farthest = 1 << 16;
  struct Known {
    Instruction *access, *anchor;
    std::int64_t distance;
  };
  std::vector<Known> known;
  SmallVector<std::pair<Instruction *, Instruction *>> repeats;
  {
    Evolution evolution(function);
    ScalarEvolution &scalars = evolution.scalars;
    const auto is_before = [&](Instruction *first, Instruction *second) {
      return evolution.loops.getLoopFor(first->getParent()) == evolution.loops.getLoopFor(second->getParent()) &&
             evolution.dominators.dominates(first, second);
    };
    DenseMap<const SCEV *, SmallVector<std::pair<Instruction *, const SCEV *>>> anchors;
    DenseMap<std::tuple<const SCEV *, const SCEV *, Type *>, SmallVector<Instruction *, 1>> loaded;
    for (BasicBlock *block : ReversePostOrderTraversal<Function *>(&function))
      for (Instruction &access : *block) {
        Value *pointer = getLoadStorePointerOperand(&access);
        const Value *object = pointer ? getUnderlyingObject(pointer, 0) : nullptr;
        if (!isa_and_present<Argument, GlobalVariable>(object)) continue;
        const SCEV *base = scalars.getPointerBase(scalars.getSCEV(pointer)),
                   *offset = evolution.offset_in_object(pointer);
        if (isa<LoadInst>(access) && isa<Argument>(object) && cast<Argument>(object)->onlyReadsMemory()) {
          auto &earlier = loaded[{base, offset, access.getType()}];
          if (const auto *first = find_if(earlier, [&](Instruction *one) { return is_before(one, &access); });
              first != earlier.end()) {
            repeats.emplace_back(&access, *first);
            continue;
          }
          earlier.push_back(&access);
        }
        const bool is_near = any_of(anchors[base], [&](const auto &anchor) {
          if (!is_before(anchor.first, &access)) return false;
          const std::int64_t distance =
              Evolution::constant(scalars.getMinusSCEV(offset, anchor.second)).value_or(farthest);
          if (std::abs(distance) < farthest) known.push_back({&access, anchor.first, distance});
          return std::abs(distance) < farthest;
        });
        if (!is_near) anchors[base].emplace_back(&access, offset);
      }
  }
  for (const auto &[access, anchor, distance] : known) {
    IRBuilder<> builder(access);
    access->setOperand(isa<StoreInst>(access) ? 1 : 0,
                       builder.CreatePtrAdd(getLoadStorePointerOperand(anchor), builder.getInt64(distance)));
  }
  for (const auto &[load, first] : repeats) {
    first->dropUnknownNonDebugMetadata();
    replace(load, first);
  }
}

} // namespace oclcc::tile
