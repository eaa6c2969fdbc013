// A struct that is passed by value should cost no more than its members as separate arguments. So each member that an
// item reads becomes a parameter of the item, and a pointer among them a buffer.
#include "tune/tile/item.hpp"

namespace oclcc::tile {

void Item::take_members(const format::Kernel &kernel) {
  const auto is_member = [&](const Instruction &step) {
    if (isa<IntToPtrInst>(step))
      return step.getType()->getPointerAddressSpace() == global_space &&
             tune::is_member_pointer(step, ArrayRef(kernel.parameters).drop_front(indices_));
    const auto *whole =
        isa<LoadInst>(step) ? dyn_cast<Argument>(step.getOperand(0)->stripInBoundsConstantOffsets()) : nullptr;
    return whole && whole->hasByValAttr() && !step.getType()->isPointerTy() && tune::is_only_read(*whole);
  };
  MapVector<std::tuple<const Value *, std::int64_t, Type *>, SmallVector<Instruction *>> members;
  for (Instruction &step : instructions(*function_)) {
    if (!is_member(step)) continue;
    const Instruction *load = &step;
    while (!isa<LoadInst>(load)) load = cast<Instruction>(load->getOperand(0));
    APInt offset(64, 0);
    const Value *whole =
        load->getOperand(0)->stripAndAccumulateConstantOffsets(function_->getDataLayout(), offset, true);
    members[{whole, offset.getSExtValue(), step.getType()}].push_back(&step);
  }
  if (members.empty()) return;

  for (const auto &[place, reads] : members) members_.push_back(hold(reads.front()));
  const unsigned first = function_->arg_size();
  function_ = append_parameters(*function_, map_to_vector(members_, std::mem_fn(&Value::getType)));
  for (const auto &[nth, reads] : enumerate(make_second_range(members))) {
    Argument *parameter = function_->getArg(first + nth);
    if (parameter->getType()->isPointerTy()) parameter->addAttr(Attribute::NoAlias);
    for (Instruction *read : reads) replace(read, parameter);
  }
}

} // namespace oclcc::tile
