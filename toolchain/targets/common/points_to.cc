#include "targets/common/points_to.hpp"

#include <llvm/Transforms/Utils/PromoteMemToReg.h>

namespace oclcc {
namespace {

Pointees only(unsigned pointee) { return Pointees().set(pointee); }

/// Any two buffers may be the same one, so they have their contents in common.
unsigned cell_of(unsigned pointee) {
  return pointee >= pointee::wrapper_buffers && pointee < pointee::first_lasting ? pointee::outside : pointee;
}

bool is_pointer_difference(const Instruction &instruction) {
  return instruction.getOpcode() == Instruction::Sub && all_of(instruction.operand_values(), IsaPred<PtrToIntOperator>);
}

bool is_from_flang(const Instruction &instruction) {
  const DISubprogram *source = instruction.getFunction()->getSubprogram();
  return source && source->getUnit()->getProducer().contains("flang");
}

/// flang keeps a c_ptr as an integer, and clang passes and returns a struct of one pointer as an integer.
bool is_compilers_cast(const Instruction &cast) {
  return isa<Argument, CallBase>(cast.getOperand(0)) || is_from_flang(cast);
}

bool may_hold_pointers(const Type *type) {
  const auto *record = dyn_cast<StructType>(type);
  return type->isPointerTy() || type->isIntegerTy(8) ||
         (record && record->hasName() && record->getName().starts_with("union.")) ||
         any_of(type->subtypes(), may_hold_pointers);
}

/// By the type that clang has given to the object at an address, if any.
bool is_all_numbers(const Value *address) {
  if (const auto *local = dyn_cast<AllocaInst>(address)) return !may_hold_pointers(local->getAllocatedType());
  const auto *element = dyn_cast<GEPOperator>(address);
  return element && !may_hold_pointers(element->getResultElementType());
}

/// The optimiser copies a small struct as an integer.
bool may_copy_pointer(const Instruction &load) {
  return load.getType()->isPointerTy() ||
         (load.getType()->isIntegerTy(64) && !is_from_flang(load) && !is_all_numbers(load.getOperand(0)) &&
          any_of(load.users(),
                 [](const User *user) { return isa<StoreInst>(user) && !is_all_numbers(user->getOperand(1)); }));
}

} // namespace

bool has_pointers_in_data(const format::Module &manifest) {
  const auto holds = [](const auto &symbol) { return symbol.type.holds_pointers(); };
  return any_of(manifest.exports, holds) || any_of(manifest.kernels, [&](const format::Kernel &kernel) {
           return kernel.language != format::Language::opencl && any_of(kernel.parameters, holds);
         });
}

PointsTo::PointsTo(const Link &link, ArrayRef<Body> bodies, ArrayRef<Function *> functions)
    : bodies_(bodies), is_for_regions_(link.options.is_for_regions), functions_(functions.begin(), functions.end()) {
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
  from_host_.set(pointee::outside).set(pointee::given, oclcc::has_pointers_in_data(link.manifest));
  contents_[pointee::outside] = from_host_;
  contents_[pointee::unknown].set(pointee::unknown);
  Module &module = *bodies[0].function->getParent();
  for (GlobalVariable &variable : module.globals()) {
    if (!variable.hasInitializer()) continue;
    const Pointees initial = of_constant(variable.getInitializer());
    if (variable.isConstant())
      contents_[pointee::constant] |= initial;
    else
      store(of_constant(&variable), initial);
  }
  for (const format::Export &exported : link.manifest.exports)
    if (GlobalVariable *variable = module.getNamedGlobal(exported.name))
      store(of_constant(variable), exported.type.holds_pointers() ? from_host_ : only(pointee::outside));
  for (size_t position = 0; position < bodies.size(); ++position) start_body(position);
  while (!pending_.empty())
    for (Instruction *instruction : pending_.takeVector()) visit(*(current_ = instruction));
  current_ = nullptr;
}

Pointees PointsTo::buffers() {
  static const Pointees all =
      Pointees().set() << pointee::wrapper_buffers & ~(Pointees().set() << pointee::first_lasting);
  return all;
}

Pointees PointsTo::marks() {
  return only(pointee::converted).set(pointee::given).set(pointee::earlier).set(pointee::exposed);
}

unsigned PointsTo::buffers_of(size_t body) const {
  if (bodies_[body].is_wrapper()) return pointee::wrapper_buffers;
  return pointee::first_buffers + body % (pointee::first_lasting - pointee::first_buffers);
}

/// OpenCL C is not analysed, so whatever comes from a wrapper may be an address that it has just taken.
void PointsTo::start_body(size_t position) {
  const Body &body = bodies_[position];
  const Pointees own = only(buffers_of(position));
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
      store(place(&argument, false), parameter.type.holds_pointers() ? from_host_ : only(pointee::outside));
    } else if (parameter.role == format::Role::value) {
      add(&argument, only(pointee::outside));
    }
  }
}

Pointees PointsTo::place(const Value *object, bool lasts) {
  Pointees &known = objects_[object];
  if (known.any()) return known;
  if (lasts)
    return known.set(pointee::first_lasting + next_lasting_++ % (pointee::first_local - pointee::first_lasting));
  const auto *local = dyn_cast<Instruction>(object);
  const auto [first, end] = local && local->getFunction()->getName().ends_with(careful_suffix)
                                ? std::pair(pointee::first_careful, pointee::count)
                                : std::pair(pointee::first_local, pointee::first_careful);
  return known.set(first + next_local_++ % (end - first));
}

Pointees PointsTo::of_constant(Constant *constant) {
  if (isa<ConstantData>(constant)) return {};
  if (isa<Function, BlockAddress>(constant)) return only(pointee::constant);
  if (const auto *variable = dyn_cast<GlobalVariable>(constant))
    return variable->isDeclaration() ? only(pointee::unknown)
           : variable->isConstant()  ? only(pointee::constant)
                                     : place(variable, !variable->isThreadLocal());
  Pointees all;
  for (Value *part : constant->operands()) all |= of(part);
  return all;
}

Pointees PointsTo::of(Value *value) {
  if (auto *constant = dyn_cast<Constant>(value)) return of_constant(constant);
  const auto *parameter = dyn_cast<Argument>(value);
  if (parameter && callbacks_.contains(parameter->getParent()))
    return values_.lookup(value) | load(only(pointee::passed));
  return values_.lookup(value);
}

void PointsTo::add(Value *value, const Pointees &more) {
  if (more.none()) return;
  Pointees &known = values_[value];
  if ((more & ~known).none()) return;
  known |= more;
  for (User *user : value->users())
    if (auto *instruction = dyn_cast<Instruction>(user); instruction && functions_.contains(instruction->getFunction()))
      pending_.insert(instruction);
}

Pointees PointsTo::load(const Pointees &address) {
  Pointees found = address & only(pointee::wrapper_buffers);
  const Pointees objects = address & ~marks();
  for (unsigned one = 0; one < pointee::count; ++one) {
    if (!objects[one]) continue;
    if (current_) readers_[cell_of(one)].insert(current_);
    found |= contents_[cell_of(one)];
  }
  return found;
}

Pointees PointsTo::numbers_at(const Pointees &address) {
  return load(address) & ~Pointees().set(pointee::converted, is_for_regions_);
}

/// What a copy of whole objects gives. No type says whether those of a region hold pointers.
Pointees PointsTo::copy_from(Value *source) {
  const Pointees address = of(source);
  return is_for_regions_ && (address & buffers().set(pointee::outside)).any() ? load(address).set(pointee::converted)
                                                                              : load(address);
}

void PointsTo::store(const Pointees &address, const Pointees &value) {
  if (value.none()) return;
  const Pointees kept = (value & buffers()).any() ? value | only(pointee::earlier) : value;
  const Pointees objects = address & ~marks();
  for (unsigned one = 0; one < pointee::count; ++one) {
    if (!objects[one] || one == pointee::constant) continue;
    const Pointees &more = one < pointee::first_local && one != pointee::passed ? kept : value;
    Pointees &known = contents_[cell_of(one)];
    if ((more & ~known).none()) continue;
    known |= more;
    pending_.insert(readers_[cell_of(one)].begin(), readers_[cell_of(one)].end());
  }
}

void PointsTo::visit(Instruction &instruction) {
  const auto operand = [&](unsigned position) { return of(instruction.getOperand(position)); };
  switch (instruction.getOpcode()) {
  case Instruction::Alloca:
    if (!plain_variables_.contains(&instruction)) add(&instruction, place(&instruction, false));
    return;
  case Instruction::Load:
    if (plain_variables_.contains(instruction.getOperand(0))) return add(&instruction, operand(0));
    if (instruction.hasMetadata(checked_pointer)) return add(&instruction, only(pointee::outside).set(pointee::given));
    if (instruction.getType()->isPointerTy() && (operand(0) & buffers().set(pointee::given)).any() &&
        !has_pointers_in_data())
      add(&instruction, only(pointee::converted));
    if (may_copy_pointer(instruction)) return add(&instruction, copy_from(instruction.getOperand(0)));
    return add(&instruction, numbers_at(operand(0)));
  case Instruction::IntToPtr: {
    Pointees number = operand(0).reset(pointee::exposed);
    const bool is_typed = (number[pointee::given] || number[pointee::earlier]) && is_compilers_cast(instruction);
    return add(&instruction, number[pointee::outside] && !is_typed ? number.set(pointee::converted) : number);
  }
  case Instruction::PtrToInt:
    return add(&instruction, (operand(0) & buffers()).any() ? operand(0).set(pointee::exposed) : operand(0));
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
  case Instruction::VAArg: return add(&instruction, load(only(pointee::passed)));
  case Instruction::Ret: {
    if (instruction.getNumOperands() == 0) return;
    Function *function = instruction.getFunction();
    if (callbacks_.contains(function)) store(only(pointee::passed), operand(0));
    if (shims_.contains(function)) store(only(pointee::wrapper_buffers), operand(0));
    return add(function, operand(0));
  }
  case Instruction::Select: return add(&instruction, operand(1) | operand(2));
  case Instruction::GetElementPtr:
    if (!isa<ConstantPointerNull>(instruction.getOperand(0))) return add(&instruction, operand(0));
    break;
  default:
    if (instruction.getType()->isVoidTy() || isa<CmpInst>(instruction) || is_pointer_difference(instruction)) return;
  }
  Pointees all;
  for (Value *part : instruction.operands()) all |= of(part);
  add(&instruction, all);
}

void PointsTo::visit_call(CallBase &call) {
  Function *callee = callee_of(call);
  if (call.isInlineAsm() || (callee && callee->isDeclaration()))
    return visit_library_call(call, callee ? callee->getName() : "");
  for (const auto &[position, argument] : enumerate(call.args())) {
    const Pointees given = of(argument);
    if (callee && position < callee->arg_size())
      add(callee->getArg(position), given);
    else
      store(only(pointee::passed), call.isByValArgument(position) ? given | load(given) : given);
  }
  add(&call, callee ? values_.lookup(callee) : load(only(pointee::passed)));
  if (!callee && calls_library_by_pointer_) visit_library_call(call, "");
}

void PointsTo::visit_library_call(CallBase &call, StringRef name) {
  const auto argument = [&](unsigned position) {
    return position < call.arg_size() ? of(call.getArgOperand(position)) : Pointees();
  };
  if (call.isLifetimeStartOrEnd() || isa<MemSetInst>(call) ||
      is_contained(
          {"free", "printf", "fprintf", "puts", "strlen", "strcmp", "memcmp", "__assert_fail", "__oclkit_fail_with"},
          name))
    return;
  if (isa<VAStartInst>(call)) return store(argument(0), only(pointee::passed));
  if (isa<MemTransferInst, VACopyInst>(call) || name == "memcpy" || name == "memmove") {
    const bool has_numbers = is_all_numbers(call.getArgOperand(0)) || is_all_numbers(call.getArgOperand(1));
    store(argument(0), has_numbers ? numbers_at(argument(1)) : copy_from(call.getArgOperand(1)));
    return add(&call, argument(0));
  }
  if (is_contained({"malloc", "calloc", "aligned_alloc"}, name)) return add(&call, place(&call, true));
  if (name == "realloc") return add(&call, place(&call, true) | argument(0));
  if (name == "strdup" || name == "strndup") {
    store(place(&call, true), load(argument(0)));
    return add(&call, place(&call, true));
  }

  // Any other function may move addresses among its arguments, what they point to, its result and its callbacks.
  Pointees all, memory;
  for (Value *given : call.args()) {
    all |= of(given);
    if (given->getType()->isPtrOrPtrVectorTy()) memory |= of(given);
  }
  if (!call.doesNotAccessMemory()) all |= load(memory);
  if (memory[pointee::constant]) store(only(pointee::passed), all);
  if (!call.onlyReadsMemory()) store(memory, all | only(pointee::unknown));
  const bool may_be_new = call.getType()->isPointerTy() && call.getIntrinsicID() != Intrinsic::threadlocal_address;
  add(&call, may_be_new ? all | only(pointee::unknown) : all);
}

} // namespace oclcc
