// Finds the kernels that store a buffer's address for a later launch, and those that follow addresses in their data. A
// driver may move or evict a buffer that is not an argument, so the runtime must know of both.
#include "targets/common/address_guards.hpp"
#include "targets/common/points_to.hpp"

#include <llvm/Transforms/Utils/PromoteMemToReg.h>

namespace oclcc {
namespace {

/// The pointers that an instruction reads, writes or calls through.
SmallVector<Value *, 2> accessed_by(Instruction &instruction) {
  if (Value *pointer = getLoadStorePointerOperand(&instruction)) return {pointer};
  if (isa<AtomicRMWInst, AtomicCmpXchgInst>(instruction)) return {instruction.getOperand(0)};
  auto *call = dyn_cast<CallBase>(&instruction);
  if (!call) return {};
  if (call->isIndirectCall()) return {call->getCalledOperand()};
  const Function *callee = callee_of(*call);
  if (!callee) return {};
  const StringRef name = callee->getName();
  const bool accesses =
      callee->isDeclaration() && (isa<MemIntrinsic>(call) || name.starts_with("str") || name.starts_with("mem") ||
                                  name.starts_with("ato") || is_contained({"puts", "free", "realloc", "sscanf"}, name));
  SmallVector<Value *, 2> pointers;
  for (const auto &[position, argument] : enumerate(call->args()))
    if (argument->getType()->isPointerTy() &&
        (accesses || call->isByValArgument(position) || (name.starts_with("qsort") && position == 0)))
      pointers.push_back(argument);
  return pointers;
}

bool is_plain_variable(const Value *address) {
  const auto *local = dyn_cast<AllocaInst>(address);
  return local && isAllocaPromotable(local);
}

/// Straight numeric code keeps its pointers in parameters and variables alone, and is spared the analysis.
bool moves_pointer(const Instruction &instruction) {
  if (isa<IntToPtrInst, PtrToIntInst>(instruction)) return true;
  if (isa<GetElementPtrInst>(instruction)) return isa<ConstantPointerNull>(instruction.getOperand(0));
  if (isa<AtomicRMWInst>(instruction)) return instruction.getType()->isPointerTy();
  if (isa<AtomicCmpXchgInst>(instruction)) return instruction.getOperand(2)->getType()->isPointerTy();
  const Value *address = getLoadStorePointerOperand(&instruction);
  return address && (isa<LoadInst>(instruction) ? &instruction : instruction.getOperand(0))->getType()->isPointerTy() &&
         !is_plain_variable(address);
}

bool takes_pointers(const format::Kernel &kernel) {
  return any_of(kernel.parameters, [](const format::Parameter &parameter) { return parameter.type.holds_pointers(); });
}

Pointees lasting() { return Pointees().set() << pointee::first_lasting & ~(Pointees().set() << pointee::first_local); }

class AddressUses {
public:
  AddressUses(Link &link, Side side, ArrayRef<Body> bodies, ArrayRef<Function *> functions)
      : link_(link), side_(side), bodies_(bodies), module_(*bodies[0].function->getParent()),
        analysis_(link, bodies, functions) {
    for (const auto &[position, body] : enumerate(bodies))
      for (const Function *function : Reach(ArrayRef(body.function)).functions())
        arguments_[function].set(analysis_.buffers_of(position));
    // Any launch may call a function through a pointer.
    const SmallVector<Function *> callbacks(
        make_filter_range(functions, [](const Function *function) { return function->hasAddressTaken(); }));
    for (const Function *function : Reach(callbacks).functions()) arguments_[function] = PointsTo::buffers();
    for (Function *function : functions)
      for (Instruction &instruction : instructions(*function)) {
        for (Value *pointer : accessed_by(instruction)) note_access(instruction, pointer);
        note_call(instruction);
        note_store(instruction);
      }
  }

  AddressFindings finish(ArrayRef<SmallVector<Function *>> roots, const Reach &reach) {
    AddressFindings findings;
    for (auto &&pair : zip(link_.manifest.kernels, link_.declared, roots)) {
      format::Kernel &kernel = std::get<0>(pair);
      const format::Kernel *declared = &std::get<1>(pair);
      const auto is_its = [&](const Body &body) {
        return kernel.language == format::Language::opencl ? body.is_wrapper() : body.kernel == declared;
      };
      const Body *body = find_if(bodies_, is_its);
      if (body == bodies_.end()) continue;
      const unsigned buffers = analysis_.buffers_of(body - bodies_.begin());
      if (following_[buffers]) findings.following.insert(declared);
      if (storing_[buffers]) findings.storing.insert(declared);
      kernel.needs_addresses |= needing_[buffers];
      kernel.follows_addresses |= needing_[buffers];
      note_exports(kernel, body->is_wrapper() ? ArrayRef(std::get<2>(pair)) : ArrayRef(body->function));
      if (!body->is_wrapper() && reaching_state_[buffers] && side_ == Side::neutral) take_state(*body->function);
    }
    guard_releases(module_, side_, releases_);
    // With machine code alone, the host's memory is the device's, unless OpenMP's rules keep them apart.
    if (link_.options.is_for_regions ? !link_.options.shares_memory : link_.options.wants(Side::neutral))
      guard_accesses(module_, side_, link_.options, suspects_, reach);
    return findings;
  }

private:
  void note_access(Instruction &access, Value *pointer) {
    const Pointees pointees = analysis_.of_address(pointer), &own = arguments_[access.getFunction()];
    if (!isa<LoadInst>(access) && !(isa<MemTransferInst>(access) && pointer != access.getOperand(0)))
      written_ |= pointees;
    if (!pointees[pointee::outside] && !pointees[pointee::earlier]) return;
    following_ |= own;
    const Pointees always_valid = ~(PointsTo::buffers() | PointsTo::marks()).set(pointee::outside);
    const bool is_foreign = (pointees & (always_valid | own)).none();
    if (pointees[pointee::given] || (pointees[pointee::earlier] && is_foreign)) needing_ |= own;
    if (pointees[pointee::given] && (pointees & lasting()).any()) reaching_state_ |= own;

    if (const Function *callee = callee_of(access);
        callee && is_contained({"free", "realloc"}, callee->getName()) &&
        (pointees[pointee::given] || (link_.options.is_for_regions && pointees[pointee::converted])))
      releases_.push_back({&access, pointer, false});

    const bool is_typed = (pointees[pointee::given] || pointees[pointee::earlier]) && !pointees[pointee::converted];
    if (!pointees[pointee::outside] || is_typed) return;
    // On a device, a call through a pointer checks itself.
    const bool is_unchecked = side_ == Side::host || !isa<CallBase>(access) || !cast<CallBase>(access).isIndirectCall();
    // For an entry's machine code the host's address is right.
    const Pointees not_in_state =
        (PointsTo::buffers() | Pointees().set() << pointee::first_local).set(pointee::unknown).set(pointee::passed);
    const bool is_doubtful =
        pointees[pointee::converted] && is_unchecked &&
        (link_.options.is_for_regions || (side_ == Side::neutral && (pointees & not_in_state).none()));
    if (!is_foreign && !is_doubtful) return;
    suspects_.push_back({&access, pointer, (pointees & always_valid).any()});
    // A guard knows only the buffers whose address has been taken.
    if (!is_foreign) storing_ |= pointees & own;
  }

  /// Any function of the library may read or write through its arguments.
  void note_call(Instruction &instruction) {
    const Function *callee = callee_of(instruction);
    if (!callee || !callee->isDeclaration() || callee->isIntrinsic()) return;
    for (Value *argument : cast<CallBase>(instruction).args()) {
      const Pointees pointees = argument->getType()->isPointerTy() ? analysis_.of_address(argument) : Pointees();
      written_ |= pointees;
      if (pointees[pointee::outside] || pointees[pointee::earlier]) following_ |= arguments_[instruction.getFunction()];
    }
  }

  /// The analysis does not tell the members of a struct apart, so a number from one that also has a pointer would
  /// count too. The value's type and place must therefore suit an address.
  void note_store(Instruction &instruction) {
    Value *address = nullptr, *value = nullptr;
    if (auto *store = dyn_cast<StoreInst>(&instruction)) {
      address = store->getPointerOperand();
      value = store->getValueOperand();
    } else if (isa<AtomicRMWInst, AtomicCmpXchgInst, MemTransferInst>(instruction)) {
      address = instruction.getOperand(0);
      if (!isa<MemTransferInst>(instruction)) value = instruction.getOperand(instruction.getNumOperands() - 1);
    } else {
      return;
    }
    const Pointees place = analysis_.of_address(address);
    const bool lasts = (place & lasting()).any();
    if (!lasts && !place[pointee::outside] && (place & PointsTo::buffers()).none()) return;
    const Pointees stored = value ? analysis_.of_address(value) : analysis_.contents_at(instruction.getOperand(1));
    const Type *type = value ? value->getType() : nullptr;
    const bool has_room = !type || type->isAggregateType() || type->isIntOrIntVectorTy(64) || type->isIntegerTy(128);
    if ((type && type->isPtrOrPtrVectorTy()) || (stored[pointee::exposed] && !(type && type->isFPOrFPVectorTy())) ||
        (has_room && (lasts || analysis_.has_pointers_in_data())))
      storing_ |= stored & arguments_[instruction.getFunction()];
  }

  void note_exports(format::Kernel &kernel, ArrayRef<Function *> roots) {
    std::optional<Reach> reach;
    for (const auto &[position, exported] : enumerate(link_.manifest.exports)) {
      GlobalVariable *variable = exported.type.holds_pointers() ? module_.getNamedGlobal(exported.name) : nullptr;
      if (!variable) continue;
      exported.is_written |= (written_ & analysis_.of_address(variable)).any();
      if (!reach) reach.emplace(roots);
      if (!reach->contains(variable) || is_contained(kernel.pointer_exports, position)) continue;
      kernel.pointer_exports.push_back(position);
      kernel.follows_addresses = true;
    }
  }

  /// A pointer in a buffer may lead to the heap or a variable, so the state buffer must be an argument too.
  static void take_state(Function &body) {
    IRBuilder<> builder(body.getContext());
    prepare_call_at(builder, &*body.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
    builder.CreateLoad(builder.getInt32Ty(), call_named(builder, "__oclkit_state", builder.getPtrTy()), true);
  }

  Link &link_;
  const Side side_;
  ArrayRef<Body> bodies_;
  Module &module_;
  PointsTo analysis_;
  DenseMap<const Function *, Pointees> arguments_;          ///< the buffers that may be arguments while a function runs
  Pointees following_, needing_, storing_, reaching_state_; ///< kernels, by the classes of their buffers
  Pointees written_;
  SmallVector<Suspect> suspects_, releases_;
};

} // namespace

AddressFindings find_address_uses(Link &link, Side side, ArrayRef<Body> bodies,
                                  ArrayRef<SmallVector<Function *>> roots) {
  for (format::Kernel &kernel : link.manifest.kernels) kernel.follows_addresses |= takes_pointers(kernel);
  const Reach reach(map_to_vector(bodies, [](const Body &body) { return body.function; }));
  if (bodies.empty() || (!reach.find(moves_pointer) && !has_pointers_in_data(link.manifest))) return {};
  return AddressUses(link, side, bodies, reach.functions()).finish(roots, reach);
}

void note_address_uses(Link &link, size_t position, const AddressFindings &findings, ArrayRef<Function *> roots,
                       Side side) {
  format::Kernel &kernel = link.manifest.kernels[position], &declared = link.declared[position];
  if (roots.empty()) return;
  const auto loads_pointer = [](const Instruction &instruction) {
    return isa<LoadInst, IntToPtrInst, AtomicRMWInst, AtomicCmpXchgInst, ExtractValueInst, ExtractElementInst>(
               instruction) &&
           instruction.getType()->isPtrOrPtrVectorTy();
  };
  const Reach reach(roots);
  kernel.follows_addresses |= (findings.following.contains(&declared) && reach.find(loads_pointer)) ||
                              reach.contains(roots[0]->getParent()->getNamedGlobal(address_table_variable));
  if (!findings.storing.contains(&declared)) return;
  // Only machine code takes its indices as arguments.
  const unsigned first = side == Side::host ? kernel.index_count() : 0;
  for (const auto &[number, parameter] : enumerate(drop_begin(declared.parameters, declared.index_count())))
    if (parameter.role == format::Role::buffer)
      parameter.address_is_stored |=
          kernel.language == format::Language::opencl || !roots[0]->getArg(first + number)->hasNoCaptureAttr();
}

} // namespace oclcc
