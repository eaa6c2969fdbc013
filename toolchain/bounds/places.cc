// Pointers as a parameter, or a member of one or of an export, and an offset from that.
#include "bounds/describer.hpp"

#include <llvm/Analysis/ConstantFolding.h>
#include <llvm/Analysis/ScalarEvolutionExpressions.h>

namespace oclcc::bounds {

Describer::Places Describer::places(Value *pointer, const BasicBlock *user) {
  if (!pointer->getType()->isPointerTy() || !is_visible(pointer, user)) return {};
  if (const auto known = places_.find(pointer); known != places_.end()) return known->second;
  const Step step(*this);
  const Places found = step.is_too_much() ? Places() : locate(*pointer);
  return places_[pointer] = found;
}

Describer::Places Describer::moved(Places from, Formula distance) {
  if (distance == Formulas::unknown) return {};
  for (Place &place : from) place.offset = f_.binary(Op::add, 64, place.offset, distance);
  return from;
}

void Describer::add_choice(Places &all, Places choice, Formula condition) {
  constexpr size_t max_choices = 8;
  for (Place &place : choice)
    if (place.guard = f_.both(condition, place.guard); f_.may_be_certain(place.guard) && all.size() < max_choices)
      all.push_back(place);
}

Describer::Places Describer::loaded(LoadInst &load) const {
  const DataLayout &layout = item_.getDataLayout();
  if (layout.getTypeStoreSize(load.getType()) != sizeof(void *)) return {};
  if (const auto found = find_member(load); found && parameters_[found->first].type.holds_pointers())
    return {{found->first, Formulas::yes, Formulas::no, static_cast<std::int32_t>(found->second)}};
  APInt offset(layout.getIndexTypeSizeInBits(load.getPointerOperandType()), 0);
  auto *variable =
      dyn_cast<GlobalVariable>(load.getPointerOperand()->stripAndAccumulateConstantOffsets(layout, offset, true));
  if (!variable || !variable->hasInitializer() || !offset.isIntN(31)) return {};
  const auto *exported = find_if(exports_, [&](const format::Export &one) { return one.name == variable->getName(); });
  if (exported == exports_.end() || !exported->type.holds_pointers() ||
      offset.getZExtValue() + sizeof(void *) > exported->type.size)
    return {};
  const Constant *first = ConstantFoldLoadFromConst(variable->getInitializer(), load.getType(), offset, layout);
  if (!first || !first->isNullValue()) return {};
  return {{static_cast<unsigned>(exported - exports_.begin()), Formulas::yes, Formulas::no,
           static_cast<std::int32_t>(offset.getZExtValue()), true}};
}

Describer::Places Describer::locate(Value &pointer) {
  if (const auto *argument = dyn_cast<Argument>(&pointer)) {
    const format::Parameter &parameter = parameters_[argument->getArgNo()];
    if (parameter.role != format::Role::buffer && !parameter.is_reduction()) return {};
    return {{argument->getArgNo(), Formulas::yes, Formulas::no}};
  }
  auto *instruction = dyn_cast<Instruction>(&pointer);
  if (!instruction) return {};
  BasicBlock *block = instruction->getParent();
  if (isa<AddrSpaceCastInst, FreezeInst>(instruction)) return places(instruction->getOperand(0), block);
  // Fortran's c_ptr is an integer, and so are the halves of a small struct in some calls.
  if (auto *load = dyn_cast<LoadInst>(isa<IntToPtrInst>(instruction) ? instruction->getOperand(0) : instruction))
    return loaded(*load);

  Places all;
  if (const auto *step = dyn_cast<GEPOperator>(instruction)) {
    all = places(instruction->getOperand(0), block);
    OffsetTerms terms;
    APInt fixed(64, 0);
    if (all.empty() || !step->collectOffset(item_.getDataLayout(), 64, terms, fixed)) return {};
    for (const auto &[index, scale] : terms) {
      const Formula count = f_.sign_extend(number(index, block), index->getType()->getScalarSizeInBits());
      all = moved(all, f_.binary(Op::multiply, 64, count, f_.constant(scale.getSExtValue())));
    }
    return moved(all, f_.constant(fixed.getSExtValue()));
  }
  if (auto *choice = dyn_cast<SelectInst>(instruction)) {
    const Formula condition = number(choice->getCondition(), block);
    add_choice(all, places(choice->getTrueValue(), block), condition);
    add_choice(all, places(choice->getFalseValue(), block), f_.negate(condition));
  } else if (auto *phi = dyn_cast<PHINode>(instruction); phi && !loops_.isLoopHeader(block)) {
    for (BasicBlock *from : phi->blocks())
      if (const Places one = places(phi->getIncomingValueForBlock(from), block); !one.empty())
        add_choice(all, one, comes_from(*from, *block));
  } else if (phi) {
    if (Value *first = first_value(*phi)) return places(first, block);
    const SCEV *address = evolution_.getSCEV(phi);
    const auto *base = dyn_cast<SCEVUnknown>(evolution_.getPointerBase(address));
    if (base && base->getValue() != phi)
      return moved(places(base->getValue(), block), number(evolution_.removePointerBase(address), block));
  }
  return all;
}

} // namespace oclcc::bounds
