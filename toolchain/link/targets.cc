#include "link/targets.hpp"

#include "support/ir.hpp"

#include <llvm/Transforms/Utils/PromoteMemToReg.h>

namespace oclcc {
namespace {

Targets only(unsigned target) { return Targets().set(target); }

/// Any two buffers may be the same one, so they have their contents in common.
unsigned cell_of(unsigned target) {
  return target >= target::wrapper_buffers && target < target::first_lasting ? target::outside : target;
}

bool is_pointer_difference(const Instruction &instruction) {
  return instruction.getOpcode() == Instruction::Sub && all_of(instruction.operand_values(), IsaPred<PtrToIntOperator>);
}

} // namespace

TargetAnalysis::TargetAnalysis(const Link &link, ArrayRef<Body> bodies, ArrayRef<Function *> functions)
    : bodies_(bodies), functions_(functions.begin(), functions.end()) {
  for (Function *function : functions) {
    if (function->hasAddressTaken()) {
      callbacks_.insert(function);
      calls_library_by_pointer_ |= function->isDeclaration();
    }
    for (Instruction &instruction : instructions(*function)) {
      pending_.insert(&instruction);
      if (auto *memory = dyn_cast<AllocaInst>(&instruction); memory && isAllocaPromotable(memory))
        plain_variables_.insert(memory);
    }
  }
  contents_[target::outside].set(target::outside);
  contents_[target::unknown].set(target::unknown);
  Module &module = *bodies[0].function->getParent();
  for (GlobalVariable &variable : module.globals()) {
    if (!variable.hasInitializer()) continue;
    const Targets initial = of_constant(variable.getInitializer());
    if (variable.isConstant())
      contents_[target::constant] |= initial;
    else
      store(of_constant(&variable), initial);
  }
  for (const format::Export &exported : link.manifest.exports)
    if (GlobalVariable *variable = module.getNamedGlobal(exported.name))
      store(of_constant(variable), only(target::outside));
  for (size_t position = 0; position < bodies.size(); ++position) start_body(position);
  while (!pending_.empty())
    for (Instruction *instruction : pending_.takeVector()) visit(*(current_ = instruction));
  current_ = nullptr;
}

Targets TargetAnalysis::buffers() {
  static const Targets all = Targets().set() << target::wrapper_buffers & ~(Targets().set() << target::first_lasting);
  return all;
}

unsigned TargetAnalysis::buffers_of(size_t body) const {
  if (bodies_[body].is_wrapper()) return target::wrapper_buffers;
  return target::first_buffers + body % (target::first_lasting - target::first_buffers);
}

/// OpenCL C is not analysed, so whatever comes from a wrapper may be an address that it has just taken.
void TargetAnalysis::start_body(size_t position) {
  const Body &body = bodies_[position];
  const Targets own = only(buffers_of(position));
  if (body.is_wrapper()) {
    shims_.insert(body.function);
    for (Argument &argument : body.function->args()) add(&argument, own);
    return;
  }
  for (const auto &[parameter, argument] : zip(body.kernel->parameters, body.function->args())) {
    if (parameter.is_pointer()) {
      add(&argument, own);
    } else if (argument.getType()->isPointerTy()) {
      add(&argument, place(&argument, false));
      store(place(&argument, false), only(target::outside));
    } else if (parameter.role == format::Role::value) {
      add(&argument, only(target::outside));
    }
  }
}

Targets TargetAnalysis::place(const Value *object, bool lasts) {
  Targets &known = objects_[object];
  if (known.any()) return known;
  return known.set(lasts ? target::first_lasting + next_lasting_++ % (target::first_local - target::first_lasting)
                         : target::first_local + next_local_++ % (target::count - target::first_local));
}

Targets TargetAnalysis::of_constant(Constant *constant) {
  if (isa<ConstantData>(constant)) return {};
  if (isa<Function, BlockAddress>(constant)) return only(target::constant);
  if (const auto *variable = dyn_cast<GlobalVariable>(constant))
    return variable->isDeclaration() ? only(target::unknown)
           : variable->isConstant()  ? only(target::constant)
                                     : place(variable, !variable->isThreadLocal());
  Targets all;
  for (Value *part : constant->operands()) all |= of(part);
  return all;
}

Targets TargetAnalysis::of(Value *value) {
  if (auto *constant = dyn_cast<Constant>(value)) return of_constant(constant);
  const auto *parameter = dyn_cast<Argument>(value);
  if (parameter && callbacks_.contains(parameter->getParent()))
    return values_.lookup(value) | load(only(target::passed));
  return values_.lookup(value);
}

void TargetAnalysis::add(Value *value, const Targets &more) {
  if (more.none()) return;
  Targets &known = values_[value];
  if ((more & ~known).none()) return;
  known |= more;
  for (User *user : value->users())
    if (auto *instruction = dyn_cast<Instruction>(user); instruction && functions_.contains(instruction->getFunction()))
      pending_.insert(instruction);
}

Targets TargetAnalysis::load(const Targets &address) {
  Targets found = address & only(target::wrapper_buffers);
  for (unsigned one = 0; one < target::count; ++one) {
    if (!address[one] || one == target::converted) continue;
    if (current_) readers_[cell_of(one)].insert(current_);
    found |= contents_[cell_of(one)];
  }
  return found;
}

void TargetAnalysis::store(const Targets &address, const Targets &value) {
  if (value.none()) return;
  const Targets kept = (value & buffers()).any() ? value | only(target::outside) : value;
  for (unsigned one = 0; one < target::count; ++one) {
    if (!address[one] || one == target::constant || one == target::converted) continue;
    const Targets &more = one < target::first_local && one != target::passed ? kept : value;
    Targets &known = contents_[cell_of(one)];
    if ((more & ~known).none()) continue;
    known |= more;
    pending_.insert(readers_[cell_of(one)].begin(), readers_[cell_of(one)].end());
  }
}

void TargetAnalysis::visit(Instruction &instruction) {
  const auto operand = [&](unsigned position) { return of(instruction.getOperand(position)); };
  switch (instruction.getOpcode()) {
  case Instruction::Alloca:
    if (!plain_variables_.contains(&instruction)) add(&instruction, place(&instruction, false));
    return;
  case Instruction::Load:
    if (plain_variables_.contains(instruction.getOperand(0))) return add(&instruction, operand(0));
    if (instruction.getType()->isPointerTy() && (operand(0) & buffers()).any())
      add(&instruction, only(target::converted));
    return add(&instruction, load(operand(0)));
  case Instruction::IntToPtr:
    return add(&instruction, operand(0)[target::outside] ? operand(0).set(target::converted) : operand(0));
  case Instruction::Store:
    return plain_variables_.contains(instruction.getOperand(1)) ? add(instruction.getOperand(1), operand(0))
                                                                : store(operand(1), operand(0));
  case Instruction::AtomicRMW:
  case Instruction::AtomicCmpXchg:
    store(operand(0), operand(instruction.getNumOperands() - 1));
    return add(&instruction, load(operand(0)));
  case Instruction::Call:
  case Instruction::CallBr:
  case Instruction::Invoke: return visit_call(cast<CallBase>(instruction));
  case Instruction::VAArg: return add(&instruction, load(only(target::passed)));
  case Instruction::Ret: {
    if (instruction.getNumOperands() == 0) return;
    Function *function = instruction.getFunction();
    if (callbacks_.contains(function)) store(only(target::passed), operand(0));
    if (shims_.contains(function)) store(only(target::wrapper_buffers), operand(0));
    return add(function, operand(0));
  }
  case Instruction::Select: return add(&instruction, operand(1) | operand(2));
  case Instruction::GetElementPtr:
    if (!isa<ConstantPointerNull>(instruction.getOperand(0))) return add(&instruction, operand(0));
    break;
  default:
    if (instruction.getType()->isVoidTy() || isa<CmpInst>(instruction) || is_pointer_difference(instruction)) return;
  }
  Targets all;
  for (Value *part : instruction.operands()) all |= of(part);
  add(&instruction, all);
}

void TargetAnalysis::visit_call(CallBase &call) {
  Function *callee = callee_of(call);
  if (call.isInlineAsm() || (callee && callee->isDeclaration()))
    return visit_library_call(call, callee ? callee->getName() : "");
  for (const auto &[position, argument] : enumerate(call.args())) {
    const Targets given = of(argument);
    if (callee && position < callee->arg_size())
      add(callee->getArg(position), given);
    else
      store(only(target::passed), call.isByValArgument(position) ? given | load(given) : given);
  }
  add(&call, callee ? values_.lookup(callee) : load(only(target::passed)));
  if (!callee && calls_library_by_pointer_) visit_library_call(call, "");
}

void TargetAnalysis::visit_library_call(CallBase &call, StringRef name) {
  const auto argument = [&](unsigned position) {
    return position < call.arg_size() ? of(call.getArgOperand(position)) : Targets();
  };
  if (call.isLifetimeStartOrEnd() || isa<MemSetInst>(call) ||
      is_contained(
          {"free", "printf", "fprintf", "puts", "strlen", "strcmp", "memcmp", "__assert_fail", "__oclkit_fail_with"},
          name))
    return;
  if (isa<VAStartInst>(call)) return store(argument(0), only(target::passed));
  if (isa<MemTransferInst, VACopyInst>(call) || name == "memcpy" || name == "memmove") {
    store(argument(0), load(argument(1)));
    return add(&call, argument(0));
  }
  if (is_contained({"malloc", "calloc", "aligned_alloc"}, name)) return add(&call, place(&call, true));
  if (name == "realloc") return add(&call, place(&call, true) | argument(0));
  if (name == "strdup" || name == "strndup") {
    store(place(&call, true), load(argument(0)));
    return add(&call, place(&call, true));
  }

  // Any other function may move addresses among its arguments, what they point to, its result and its callbacks.
  Targets all, memory;
  for (Value *given : call.args()) {
    all |= of(given);
    if (given->getType()->isPtrOrPtrVectorTy()) memory |= of(given);
  }
  if (!call.doesNotAccessMemory()) all |= load(memory);
  if (memory[target::constant]) store(only(target::passed), all);
  if (!call.onlyReadsMemory()) store(memory, all | only(target::unknown));
  const bool may_be_new = call.getType()->isPointerTy() && call.getIntrinsicID() != Intrinsic::threadlocal_address;
  add(&call, may_be_new ? all | only(target::unknown) : all);
}

} // namespace oclcc
