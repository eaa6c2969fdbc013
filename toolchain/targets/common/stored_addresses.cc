// A buffer's address holds for one launch, since a driver may move or evict a buffer that is not an argument, and the
// host's addresses mean nothing on a device. Both would seem to work on a CPU. An access that can have no other pointee
// becomes a fault, and not an error of the link, because correct programs have such accesses on paths that never run.
// Where the host's address and the heap's may arrive alike, a device tests which it has.
#include "format/abi.h"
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

/// Straight numeric code takes its pointers from parameters and variables alone, and is spared the analysis.
bool makes_pointer(const Instruction &instruction) {
  if (isa<IntToPtrInst>(instruction)) return true;
  if (isa<GetElementPtrInst>(instruction)) return isa<ConstantPointerNull>(instruction.getOperand(0));
  const auto *load = dyn_cast<LoadInst>(&instruction);
  if (!load || !load->getType()->isPointerTy()) return false;
  const auto *local = dyn_cast<AllocaInst>(load->getPointerOperand());
  return !local || !isAllocaPromotable(local);
}

std::string stored_address_message(const Instruction &access, const Pointees &pointees) {
  std::string place = in_quotes(access.getFunction()->getName());
  if (const DILocation *at = access.getDebugLoc(); at && at->getLine() != 0)
    place = (sys::path::filename(at->getFilename()) + ":" + Twine(at->getLine())).str();
  if ((pointees & PointsTo::buffers()).any())
    return place + " uses the address of a buffer that another kernel stored, which holds only during that launch; "
                   "pass the buffer to this kernel too, and store an offset into it";
  return place + " uses an address that comes from the host or from another module, and means nothing on a device; "
                 "pass that memory as a buffer, and an offset in place of the address";
}

struct Suspect {
  Instruction *access;
  Value *pointer;
  std::string message;
  bool may_be_in_state; ///< it is right if it points to the heap or a variable
};

/// On a device, the heap and all variables whose address is taken are in the state buffer.
Value *is_outside_state(IRBuilderBase &builder, Value *pointer) {
  Type *word = builder.getInt64Ty();
  Value *state = builder.CreatePtrToInt(call_named(builder, "__oclkit_state", builder.getPtrTy()), word);
  return builder.CreateICmpUGE(builder.CreateSub(builder.CreatePtrToInt(pointer, word), state),
                               call_named(builder, "__oclkit_state_size", word));
}

void insert_address_fault(const Suspect &suspect, Constant *message) {
  Instruction &access = *suspect.access;
  IRBuilder<> builder(access.getContext());
  prepare_call_at(builder, &access);
  Value *is_wrong = suspect.may_be_in_state ? is_outside_state(builder, suspect.pointer) : builder.getTrue();
  // A call need not touch anything.
  if (const auto *copy = dyn_cast<MemIntrinsic>(&access))
    is_wrong = builder.CreateAnd(is_wrong, builder.CreateIsNotNull(copy->getLength()));
  else if (isa<CallBase>(access))
    is_wrong = builder.CreateAnd(is_wrong, builder.CreateIsNotNull(suspect.pointer));
  emit_if(builder, is_wrong, [&] {
    call_named(builder, "__oclkit_fail_with", builder.getVoidTy(), {builder.getInt32(OCLKIT_FAULT_TRAP), message});
  });
}

} // namespace

KernelSet guard_stored_addresses(const Link &link, Side side, ArrayRef<Body> bodies) {
  KernelSet aliased;
  const Reach reach(map_to_vector(bodies, [](const Body &body) { return body.function; }));
  if (!reach.find(makes_pointer)) return aliased;
  const SmallVector<Function *> functions = reach.functions();
  PointsTo analysis(link, bodies, functions);

  // The buffers that may be arguments while a function runs. Any launch may call a function through a pointer.
  DenseMap<const Function *, Pointees> arguments;
  for (const auto &[position, body] : enumerate(bodies))
    for (const Function *function : Reach(ArrayRef(body.function)).functions())
      arguments[function].set(analysis.buffers_of(position));
  const SmallVector<Function *> callbacks(
      make_filter_range(functions, [](const Function *function) { return function->hasAddressTaken(); }));
  for (const Function *function : Reach(callbacks).functions()) arguments[function] = PointsTo::buffers();

  const Pointees always_valid = ~PointsTo::buffers().set(pointee::outside).set(pointee::converted);
  const Pointees not_in_state =
      (PointsTo::buffers() | Pointees().set() << pointee::first_local).set(pointee::unknown).set(pointee::passed);
  SmallVector<Suspect> suspects;
  Pointees following;
  for (Function *function : functions)
    for (Instruction &access : instructions(*function))
      for (Value *pointer : accessed_by(access)) {
        const Pointees pointees = analysis.of_address(pointer);
        if (!pointees[pointee::outside]) continue;
        following |= arguments[function];
        const bool is_wrong = (pointees & (always_valid | arguments[function])).none();
        // On the host's side the host's address is right, and a call through a pointer checks itself on a device.
        const bool is_doubtful = side == Side::neutral && pointees[pointee::converted] &&
                                 (pointees & not_in_state).none() &&
                                 !(isa<CallBase>(access) && cast<CallBase>(access).isIndirectCall());
        if (is_wrong || is_doubtful)
          suspects.push_back({&access, pointer, stored_address_message(access, pointees), !is_wrong});
      }
  for (const auto &[position, body] : enumerate(bodies))
    if (following[analysis.buffers_of(position)]) aliased.insert(body.kernel);
  // With machine code alone, the host's memory is the device's and nothing moves.
  if (!link.options.wants(Side::neutral)) return aliased;
  StringMap<Constant *> messages;
  for (const Suspect &suspect : suspects) {
    Constant *&message = messages[suspect.message];
    if (!message) message = IRBuilder<>(suspect.access).CreateGlobalString(suspect.message);
    insert_address_fault(suspect, message);
  }
  return aliased;
}

} // namespace oclcc
