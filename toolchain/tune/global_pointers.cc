// A pointer that comes from memory or an integer is flat, so each access through it would first have to find its
// address space. But the host gives only global pointers, and another can be in memory only if this launch has put it
// there. This follows those others through each kernel, and makes the rest global.
#include "link/reach.hpp"
#include "support/joined_loads.hpp"
#include "tune/passes.hpp"

#include <llvm/Analysis/ValueTracking.h>

namespace oclcc::tune {
namespace {

bool makes_flat_pointer(const Instruction &instruction) {
  return isa<LoadInst, IntToPtrInst>(instruction) &&
         instruction.getType() == PointerType::getUnqual(instruction.getContext());
}

/// The values, of any type, that may carry an address outside global memory while one kernel runs.
class OtherAddresses {
public:
  OtherAddresses(Function &kernel, ArrayRef<Function *> functions) : functions_(functions.begin(), functions.end()) {
    for (Argument &parameter : kernel.args()) {
      if (parameter.hasByValAttr()) add(&parameter);
      if (parameter.hasByValAttr() && is_only_read(parameter)) from_host_.insert(&parameter);
    }
    for (Function *function : functions)
      for (Instruction &instruction : instructions(*function)) pending_.insert(&instruction);
    while (!pending_.empty())
      for (Instruction *instruction : pending_.takeVector()) visit(*instruction);
  }

  /// For a function, this is about its result.
  bool contains(const Value *value) const {
    if (isa<GlobalVariable>(value)) return true;
    if (isa<ConstantExpr, ConstantAggregate>(value))
      return any_of(cast<User>(value)->operand_values(), [&](const Value *part) { return contains(part); });
    return values_.contains(value);
  }

private:
  /// All global memory is one cell, and all other memory a second.
  struct Cell {
    bool holds_others = false;
    SetVector<Instruction *> readers;
  };

  void add(Value *value) {
    if (!values_.insert(value).second) return;
    for (User *user : value->users())
      if (auto *instruction = dyn_cast<Instruction>(user);
          instruction && functions_.contains(instruction->getFunction()))
        pending_.insert(instruction);
  }

  SmallVector<Cell *, 2> cells_at(const Value *address) {
    if (!contains(address)) return {&global_};
    const Value *object = getUnderlyingObject(address, 0);
    if (from_host_.contains(object)) return {};
    if (isa<AllocaInst, GlobalVariable>(object)) return {&other_};
    return {&global_, &other_};
  }

  void read(Instruction &reader, const Value *address) {
    for (Cell *cell : cells_at(address)) {
      cell->readers.insert(&reader);
      if (cell->holds_others) add(&reader);
    }
  }

  void write(const Value *address, const Value *value) {
    if (!contains(value)) return;
    for (Cell *cell : cells_at(address))
      if (!std::exchange(cell->holds_others, true)) pending_.insert(cell->readers.begin(), cell->readers.end());
  }

  void visit(Instruction &instruction) {
    if (isa<AllocaInst>(instruction)) return add(&instruction);
    if (isa<LoadInst>(instruction)) return read(instruction, instruction.getOperand(0));
    if (isa<StoreInst>(instruction)) return write(instruction.getOperand(1), instruction.getOperand(0));
    if (isa<AtomicRMWInst, AtomicCmpXchgInst>(instruction)) {
      write(instruction.getOperand(0), instruction.getOperand(instruction.getNumOperands() - 1));
      return read(instruction, instruction.getOperand(0));
    }
    if (Function *callee = callee_of(instruction); callee && !callee->isDeclaration()) {
      for (const auto &[argument, parameter] : zip(cast<CallBase>(instruction).args(), callee->args()))
        if (contains(argument) || parameter.hasByValAttr()) add(&parameter);
      if (contains(callee)) add(&instruction);
      // The callee gets a copy of what a `byval` argument points to, which is among the other memory.
      for (const auto &[argument, parameter] : zip(cast<CallBase>(instruction).args(), callee->args()))
        if (parameter.hasByValAttr()) copy_to_other(instruction, argument);
      return;
    }
    if (isa<CmpInst>(instruction)) return;
    const bool is_step = isa<GetElementPtrInst>(instruction) && !isa<Constant>(instruction.getOperand(0));
    const auto operands = ArrayRef(instruction.op_begin(), is_step ? 1 : instruction.getNumOperands());
    if (any_of(operands, [&](const Value *operand) { return contains(operand); }))
      add(isa<ReturnInst>(instruction) ? instruction.getFunction() : cast<Value>(&instruction));
  }

  void copy_to_other(Instruction &call, const Value *source) {
    for (Cell *cell : cells_at(source)) {
      cell->readers.insert(&call);
      if (cell->holds_others && !std::exchange(other_.holds_others, true))
        pending_.insert(other_.readers.begin(), other_.readers.end());
    }
  }

  SmallPtrSet<const Function *, 16> functions_;
  SmallPtrSet<const Value *, 4> from_host_; ///< structs that the kernel takes by value, and never changes
  DenseSet<const Value *> values_;
  Cell global_, other_;
  SetVector<Instruction *> pending_;
};

bool is_in_parameter(const Value *address) {
  const auto *parameter = dyn_cast<Argument>(getUnderlyingObject(address, 0));
  return parameter && parameter->hasByValAttr();
}

/// The detour by an integer keeps the optimiser from folding the two casts, and `freeze` from joining the loads.
void make_global(Instruction &pointer) {
  const SmallVector<Use *> uses(make_pointer_range(pointer.uses()));
  IRBuilder<> builder(pointer.getNextNode());
  Value *number =
      isa<IntToPtrInst>(pointer) ? pointer.getOperand(0) : builder.CreatePtrToInt(&pointer, builder.getInt64Ty());
  if (isa<Constant>(number)) return;
  if (isa<LoadInst>(pointer) && is_in_parameter(pointer.getOperand(0))) number = builder.CreateFreeze(number);
  Value *global =
      builder.CreateAddrSpaceCast(builder.CreateIntToPtr(number, builder.getPtrTy(global_space)), pointer.getType());
  for (Use *use : uses) use->set(global);
}

} // namespace

bool is_only_read(const Value &pointer) {
  return all_of(pointer.users(), [](const User *user) {
    return isa<LoadInst>(user) || (isa<GetElementPtrInst>(user) && is_only_read(*user));
  });
}

void mark_global_pointers(Module &module) {
  // The optimiser joins the loads of `for (node = tree.root; node; node = node->next)` into one, whose address is first
  // in the parameter and then in a buffer.
  for (Function &function : module) part_joined_loads(function, is_in_parameter);
  MapVector<Instruction *, bool> is_global;
  for (Function &root : module) {
    if (!root.hasFnAttribute(root::any)) continue;
    const Reach reach(ArrayRef{&root});
    if (!reach.find(makes_flat_pointer)) continue;
    const SmallVector<Function *> functions = reach.functions();
    // Nothing is known of what a wrapper in OpenCL C passes.
    std::optional<OtherAddresses> others;
    if (root.hasFnAttribute(root::kernel)) others.emplace(root, functions);
    for (Function *function : functions)
      for (Instruction &instruction : instructions(*function))
        if (makes_flat_pointer(instruction))
          is_global.insert({&instruction, true}).first->second &= others && !others->contains(&instruction);
  }
  for (const auto &[pointer, holds] : is_global)
    if (holds) make_global(*pointer);
}

} // namespace oclcc::tune
