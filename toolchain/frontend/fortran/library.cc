// The routines of libc/fortran become part of the code that calls them, so a program needs no library of flang's.
#include "frontend/fortran/steps.hpp"
#include "link/join.hpp"
#include "support/ir.hpp"
#include "support/target.hpp"

namespace oclcc::fortran {
namespace {

/// In bytes: the largest temporary of constant size that is put in a work-item's own memory, and the room kept there
/// for one whose size is not known yet.
constexpr std::uint64_t largest_private = 4096, small_temporary = 256;

constexpr const char *folding = "function(sroa,early-cse<memssa>,instcombine<no-verify-fixpoint>,simplifycfg)";

bool is_library(const Function &function) {
  return !function.isDeclaration() && function.getSubprogram() &&
         function.getSubprogram()->getFilename().starts_with("<libc>");
}

void merge_matmuls(Module &module) {
  for (Function &routine : make_early_inc_range(module)) {
    const StringRef name = routine.getName();
    const char *general = name.contains("MatmulTranspose") ? "_FortranAMatmulTranspose" : "_FortranAMatmul";
    if (routine.isDeclaration() && name.starts_with(general) && name != general && !name.contains("Direct"))
      routine.replaceAllUsesWith(module.getOrInsertFunction(general, routine.getFunctionType()).getCallee());
  }
}

bool is_temporary(const Value *object) {
  const Function *callee = callee_of(*object);
  return callee && is_contained({"malloc", "__oclkit_temporary", "__oclkit_allocate"}, callee->getName());
}

SmallVector<const Value *> objects_of(const Value *address) {
  SmallVector<const Value *> objects;
  getUnderlyingObjects(address, objects, nullptr, 0);
  return objects;
}

bool are_disjoint(const Value *a, const Value *b) {
  const auto is_apart = [](const Value *own, const Value *other) {
    const auto *table = dyn_cast<GlobalVariable>(own);
    if (isa<AllocaInst>(own) || is_temporary(own) || (table && table->isConstant()))
      return isa<Argument, Constant, AllocaInst>(other) || is_temporary(other);
    return table && isa<GlobalVariable>(other);
  };
  return all_of(objects_of(a), [&](const Value *x) {
    return all_of(objects_of(b), [&](const Value *y) { return x != y && (is_apart(x, y) || is_apart(y, x)); });
  });
}

/// Returns the private memory that the temporary may use.
Value *place_temporary(CallInst &call) {
  IRBuilder<> builder(&call);
  Value *size = call.getArgOperand(0);
  const auto *constant = dyn_cast<ConstantInt>(size);
  if (constant && constant->getZExtValue() <= largest_private) {
    Value *room = allocate(builder, std::max<std::uint64_t>(constant->getZExtValue(), 1), Align(16), "temporary");
    replace(&call, room);
    return room;
  }
  Value *room = allocate(builder, small_temporary, Align(16), "temporary");
  BasicBlock *small = call.getParent();
  CallInst *large = nullptr;
  emit_if(builder, builder.CreateICmpUGT(size, builder.getInt64(small_temporary)),
          [&] { large = call_named(builder, "__oclkit_allocate", builder.getPtrTy(), {size}); });
  if (DISubprogram *source = call.getFunction()->getSubprogram())
    large->setDebugLoc(call.getDebugLoc() ? call.getDebugLoc().get()
                                          : DILocation::get(call.getContext(), 0, 0, source));
  PHINode *address = builder.CreatePHI(builder.getPtrTy(), 2);
  address->addIncoming(room, small);
  address->addIncoming(large, large->getParent());
  replace(&call, address);
  return room;
}

void guard_free(CallInst &call, ArrayRef<Value *> rooms) {
  Value *address = call.getArgOperand(0);
  const SmallVector<const Value *> objects = objects_of(address);
  const bool traced = all_of(objects, [](const Value *o) { return isa<AllocaInst, Constant>(o) || is_temporary(o); });
  if (traced && none_of(objects, is_temporary)) return replace(&call, nullptr);
  IRBuilder<> builder(&call);
  Value *on_heap = builder.getTrue();
  for (Value *room : rooms)
    if (!traced || is_contained(objects, room))
      on_heap = builder.CreateAnd(builder.CreateICmpNE(address, room), on_heap);
  emit_if(builder, on_heap, [&] { call_named(builder, "free", builder.getVoidTy(), {address}); });
  call.eraseFromParent();
}

/// flang frees each temporary in the procedure that made it.
void place_temporaries(Module &module) {
  DenseMap<const Function *, SmallVector<Value *>> rooms;
  for (CallInst *call : calls_to(module, "__oclkit_temporary")) {
    SmallVector<Value *> &own = rooms[call->getFunction()];
    own.push_back(place_temporary(*call));
  }
  for (CallInst *call : calls_to(module, "__oclkit_release")) guard_free(*call, rooms.lookup(call->getFunction()));
}

/// Whether memory becomes an allocatable variable's, which may outlive the call that made it.
bool is_for_allocatable(CallInst &memory) {
  // An array constructor is described in the same way.
  for (const Instruction &next : make_range(std::next(memory.getIterator()), memory.getParent()->end()))
    if (const Function *callee = callee_of(next)) {
      if (callee->getName() == "_FortranAInitArrayConstructorVector") return false;
      break;
    }
  constexpr unsigned descriptor_attribute = 5, allocatable = 2;
  SetVector<Value *> copies;
  copies.insert(&memory);
  for (size_t next = 0; next < copies.size(); ++next)
    for (User *user : copies[next]->users()) {
      if (isa<PHINode, SelectInst>(user)) copies.insert(user);
      auto *layout = isa<InsertValueInst>(user) ? dyn_cast<StructType>(user->getType()) : nullptr;
      if (layout && layout->getNumElements() > descriptor_attribute)
        if (const auto *kind = dyn_cast_or_null<ConstantInt>(FindInsertedValue(user, {descriptor_attribute}));
            kind && kind->equalsInt(allocatable))
          return true;
    }
  return false;
}

/// The optimiser must not take these for the C library's while they stand for something else.
void redirect(Module &module, StringRef from, StringRef to) {
  for (CallInst *call : calls_to(module, from))
    call->setCalledFunction(module.getOrInsertFunction(to, call->getFunctionType()));
}

/// A routine is huge until it is folded in its caller, and SROA's time grows with the square of a function's size. So a
/// procedure takes in only so many routines at a time.
constexpr size_t batch_size = 8;

using LateCalls = MapVector<Function *, SmallVector<WeakVH>>;

/// Keeps the inliner from the calls after each procedure's first batch.
LateCalls hold_back_calls(Module &module) {
  LateCalls late;
  for (Function &procedure : module) {
    if (procedure.hasFnAttribute(Attribute::AlwaysInline) || is_library(procedure)) continue;
    size_t count = 0;
    for (CallInst *call : all_of_kind<CallInst>(procedure))
      if (const Function *routine = call->getCalledFunction();
          routine && is_library(*routine) && routine->hasFnAttribute(Attribute::AlwaysInline) && ++count > batch_size) {
        call->setIsNoInline();
        late[&procedure].push_back(call);
      }
  }
  return late;
}

void inline_in_batches(Module &module, const LateCalls &late, PassOptions options) {
  for (const auto &[procedure, calls] : late)
    for (const auto &[position, call] : enumerate(calls)) {
      options.only = procedure;
      if (position % batch_size == 0) run_passes(module, folding, options);
      if (InlineFunctionInfo unused; call) InlineFunction(*cast<CallInst>(call), unused);
    }
  remove_dead_code(module);
}

} // namespace

void inline_library(Module &module, Side side, bool optimizes, bool calls_malloc) {
  merge_matmuls(module);
  const FunctionCallee on_heap = module.getOrInsertFunction(
      "__oclkit_allocate", PointerType::getUnqual(module.getContext()), Type::getInt64Ty(module.getContext()));
  for (CallInst *call : calls_to(module, "malloc"))
    if (is_for_allocatable(*call)) call->setCalledFunction(on_heap);
  // A file that calls C's malloc itself may keep the memory.
  if (!calls_malloc) redirect(module, "malloc", "__oclkit_temporary");
  join_library(module, side, "libfortran.a");
  redirect(module, "free", "__oclkit_release");
  for (Function &function : module) {
    // flang writes some routines itself, and their callers free the results.
    if (function.isDeclaration() || !(is_library(function) || function.getName().starts_with("_FortranA"))) continue;
    function.setComdat(nullptr);
    const bool stays = function.getName() == "__oclkit_allocate";
    function.setLinkage(stays ? GlobalValue::WeakODRLinkage : GlobalValue::InternalLinkage);
    if (!stays && !function.hasFnAttribute(Attribute::NoInline)) function.addFnAttr(Attribute::AlwaysInline);
  }
  remove_dead_code(module);
  const bool folds = side == Side::neutral || optimizes;
  const PassOptions no_new_calls{nullptr, false, [](StringRef) { return false; }};
  const auto fold = [&] {
    if (folds) run_passes(module, Twine(folding) + "," + folding, no_new_calls);
  };
  if (folds) run_passes(module, "function(sroa,simplifycfg)", no_new_calls);
  const LateCalls late = folds ? hold_back_calls(module) : LateCalls();
  run_passes(module, "always-inline,globaldce", no_new_calls);
  inline_in_batches(module, late, no_new_calls);
  fold();
  for (CallInst *call : calls_to(module, "__oclkit_disjoint"))
    replace(call,
            ConstantInt::getBool(module.getContext(), are_disjoint(call->getArgOperand(0), call->getArgOperand(1))));
  fold();
  for (CallInst *call : calls_to(module, "__oclkit_unsupported")) {
    IRBuilder<> builder(call);
    if (StringRef message;
        isa<Constant>(call->getArgOperand(0)) && getConstantStringInfo(call->getArgOperand(1), message))
      forbid(builder, message);
    call->eraseFromParent();
  }
  place_temporaries(module);
  module.getFunction("__oclkit_allocate")->setLinkage(GlobalValue::InternalLinkage);
  remove_dead_code(module);
}

} // namespace oclcc::fortran
