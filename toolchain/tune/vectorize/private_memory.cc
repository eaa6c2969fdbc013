// Gives each lane its own arrays and accumulators. This is done in the scalar code, as address arithmetic with the
// lane's number, so that the later steps see only ordinary memory.
#include "tune/vectorize/steps.hpp"

#include <llvm/Analysis/Utils/Local.h>
#include <llvm/Support/KnownBits.h>

namespace oclcc::vectorize {
namespace {

constexpr const char *interleaved_mark = "oclkit.interleaved", *update_mark = "oclkit.update",
                     *whole_mark = "oclkit.whole";

void mark(Instruction &instruction, const char *name) {
  instruction.setMetadata(name, MDNode::get(instruction.getContext(), {}));
}

struct Accesses {
  SmallVector<Instruction *> plain;
  SetVector<MemIntrinsic *> bulk;
  bool escapes = false;

  explicit Accesses(Value &memory) { add(memory); }

  void add(Value &pointer) {
    for (User *user : pointer.users()) {
      auto *instruction = cast<Instruction>(user);
      const auto *store = dyn_cast<StoreInst>(user);
      if (isa<GetElementPtrInst>(user))
        add(*user);
      else if (instruction->isVolatile() || instruction->isAtomic())
        escapes = true;
      else if (isa<LoadInst>(user) || (store && store->getValueOperand() != &pointer))
        plain.push_back(instruction);
      else if (isa<MemSetInst, MemCpyInst>(user))
        bulk.insert(cast<MemIntrinsic>(user));
      else
        escapes = true;
    }
  }
};

std::uint64_t size_of(Instruction *access) {
  return access->getDataLayout().getTypeStoreSize(getLoadStoreType(access));
}

/// Whether every access is to whole, aligned elements of `unit` bytes.
bool has_elements(const Accesses &accesses, Value &memory, std::uint64_t unit) {
  const auto fits = [&](Instruction *access) {
    return size_of(access) == unit && getLoadStoreAlignment(access) >= unit;
  };
  const auto fits_bulk = [&](MemIntrinsic *call) {
    const auto *copy = dyn_cast<MemCpyInst>(call);
    const auto aligned = [&](Value *pointer, MaybeAlign align) {
      return getUnderlyingObject(pointer, 0) != &memory || align.valueOrOne() >= unit;
    };
    return computeKnownBits(call->getLength(), call->getDataLayout()).countMinTrailingZeros() >= Log2_64(unit) &&
           aligned(call->getRawDest(), call->getDestAlign()) &&
           (!copy || aligned(copy->getRawSource(), copy->getSourceAlign()));
  };
  return !accesses.escapes && isPowerOf2_64(unit) && unit <= 8 && all_of(accesses.plain, fits) &&
         all_of(accesses.bulk, fits_bulk);
}

void expand(MemIntrinsic &call, std::uint64_t unit) {
  IRBuilder<> builder(&call);
  Type *type = builder.getIntNTy(unit * 8);
  Value *count = builder.CreateLShr(builder.CreateZExt(call.getLength(), builder.getInt64Ty()), Log2_64(unit));
  emit_loop(builder, count, [&](Value *i) {
    Value *value = nullptr;
    if (auto *copy = dyn_cast<MemCpyInst>(&call))
      value = builder.CreateAlignedLoad(type, builder.CreateGEP(type, copy->getRawSource(), i),
                                        commonAlignment(copy->getSourceAlign().valueOrOne(), unit));
    else
      value = builder.CreateMul(builder.CreateZExt(cast<MemSetInst>(call).getValue(), type),
                                builder.getInt(APInt::getSplat(unit * 8, APInt(8, 1))));
    builder.CreateAlignedStore(value, builder.CreateGEP(type, call.getRawDest(), i),
                               commonAlignment(call.getDestAlign().valueOrOne(), unit));
  });
  call.eraseFromParent();
}

Value *offset_of(IRBuilderBase &builder, Value *pointer, const DataLayout &layout) {
  auto *address = dyn_cast<GetElementPtrInst>(pointer);
  if (!address) return builder.getInt64(0);
  Value *before = offset_of(builder, address->getPointerOperand(), layout);
  return builder.CreateAdd(before, emitGEPOffset(&builder, layout, address, true));
}

void redirect(Instruction &access, Value *place) {
  access.setOperand(isa<StoreInst>(access) ? 1 : 0, place);
  if (auto *load = dyn_cast<LoadInst>(&access))
    load->setAlignment(Align(size_of(&access)));
  else
    cast<StoreInst>(access).setAlignment(Align(size_of(&access)));
  access.setAAMetadata(AAMDNodes());
}

void interleave(Value &memory, Value &lane, unsigned width) {
  for (Instruction *access : Accesses(memory).plain) {
    const std::uint64_t unit = size_of(access);
    IRBuilder<> builder(access);
    Value *old = getLoadStorePointerOperand(access);
    Value *offset = builder.CreateMul(offset_of(builder, old, access->getDataLayout()), builder.getInt64(width));
    Value *row = builder.CreatePtrAdd(&memory, offset);
    redirect(*access, builder.CreateGEP(builder.getIntNTy(unit * 8), row, &lane));
    mark(*access, interleaved_mark);
    if (old != &memory) RecursivelyDeleteTriviallyDeadInstructions(old);
  }
}

Layout give_blocks(Value &memory, std::uint64_t size, Value &lane) {
  auto *array = dyn_cast<AllocaInst>(&memory);
  IRBuilder<> builder(array ? array->getNextNode() : &cast<Argument>(memory).getParent()->front().front());
  Value *own = builder.CreatePtrAdd(&memory, builder.CreateMul(&lane, builder.getInt64(size)));
  memory.replaceUsesWithIf(own, [&](Use &use) { return use.getUser() != own; });
  return Layout::blocks;
}

/// The load in `*p = *p + value`, if nothing else uses it or writes in between.
LoadInst *updated_by(StoreInst &store) {
  auto *sum = dyn_cast<BinaryOperator>(store.getValueOperand());
  if (!sum || !sum->hasOneUse() || !Machine::is_word(sum->getType()) ||
      !is_contained({Instruction::Add, Instruction::FAdd}, sum->getOpcode()))
    return nullptr;
  for (Instruction *before = store.getPrevNode(); before && !before->mayWriteToMemory(); before = before->getPrevNode())
    if (auto *load = dyn_cast<LoadInst>(before); load && load->getPointerOperand() == store.getPointerOperand())
      return load->hasOneUse() && load->user_back() == sum ? load : nullptr;
  return nullptr;
}

} // namespace

bool is_interleaved(const Instruction &access) { return access.hasMetadata(interleaved_mark); }
void mark_interleaved(Instruction &access) { mark(access, interleaved_mark); }
bool is_whole(const Instruction &access) { return access.hasMetadata(whole_mark); }

void redirect_to_whole(Instruction &access, Value *place) {
  redirect(access, place);
  mark(access, whole_mark);
}

bool is_shared_update(const Instruction &instruction) { return instruction.hasMetadata(update_mark); }

bool share_updates(const Shapes &shapes, Argument &array) {
  const Accesses accesses(array);
  SmallVector<std::pair<LoadInst *, StoreInst *>> updates;
  bool scattered = false;
  for (Instruction *access : accesses.plain) {
    auto *store = dyn_cast<StoreInst>(access);
    LoadInst *load = store ? updated_by(*store) : nullptr;
    if (!load) continue;
    updates.emplace_back(load, store);
    for (Value *pointer = store->getPointerOperand(); pointer != &array; pointer = cast<User>(pointer)->getOperand(0))
      scattered |=
          any_of(cast<GetElementPtrInst>(pointer)->indices(), [&](Value *v) { return !shapes[v].is_uniform(); });
  }
  if (!scattered || accesses.escapes || !accesses.bulk.empty() || 2 * updates.size() != accesses.plain.size())
    return false;
  // Until it is widened, an update is held as an atomic one, which the other steps know to run lane by lane.
  for (const auto &[load, store] : updates) {
    auto *sum = cast<Instruction>(store->getValueOperand());
    const auto operation = sum->getOpcode() == Instruction::Add ? AtomicRMWInst::Add : AtomicRMWInst::FAdd;
    mark(*IRBuilder<>(store).CreateAtomicRMW(operation, store->getPointerOperand(),
                                             sum->getOperand(sum->getOperand(0) == load), store->getAlign(),
                                             AtomicOrdering::Monotonic),
         update_mark);
    store->eraseFromParent();
    sum->eraseFromParent();
    load->eraseFromParent();
  }
  return true;
}

Layout give_each_lane_a_copy(Value &memory, std::uint64_t size, std::uint64_t unit, Value &lane, unsigned width) {
  const Accesses accesses(memory);
  auto *array = dyn_cast<AllocaInst>(&memory);
  if (unit == 0) unit = accesses.plain.empty() ? 4 : size_of(accesses.plain.front());
  if (size % unit == 0 && (!array || array->getAlign() >= unit) && has_elements(accesses, memory, unit)) {
    for (MemIntrinsic *call : accesses.bulk) expand(*call, unit);
    interleave(memory, lane, width);
    return Layout::interleaved;
  }
  return give_blocks(memory, size, lane);
}

Layout give_each_lane_a_copy(Value &memory, const Reduction &reduction, Value &lane, unsigned width) {
  if (reduction.is_simple()) return give_each_lane_a_copy(memory, reduction.size(), reduction.scalar.size, lane, width);
  const Accesses accesses(memory);
  const SmallVector<Piece> pieces = pieces_of(memory.getContext(), reduction.scalar);
  const auto is_piece = [&](Instruction *access) {
    const DataLayout &layout = access->getDataLayout();
    APInt offset(64, 0);
    return getLoadStorePointerOperand(access)->stripAndAccumulateConstantOffsets(layout, offset, true) == &memory &&
           any_of(pieces, [&](const Piece &piece) {
             return offset == piece.offset && layout.getTypeStoreSize(piece.type) == size_of(access);
           });
  };
  if (reduction.count != 1 || accesses.escapes || !accesses.bulk.empty() || !all_of(accesses.plain, is_piece))
    return give_blocks(memory, reduction.size(), lane);
  interleave(memory, lane, width);
  return Layout::interleaved;
}

} // namespace oclcc::vectorize
