// Removes loads and stores of structs, vectors, odd widths and misaligned values. Afterwards each one moves an aligned
// number or pointer of 1, 2, 4 or 8 bytes, or is a load for which is_loaded_as_bytes holds.
#include "lower/passes.hpp"

namespace oclcc {
namespace {

class Splitter {
public:
  Splitter(Instruction &access, bool is_volatile)
      : builder_(&access), layout_(access.getDataLayout()), pointer_(getLoadStorePointerOperand(&access)),
        align_(getLoadStoreAlignment(&access)), volatile_(is_volatile) {}

  bool is_plain(Type *type, std::uint64_t offset = 0) const {
    const bool known = type->isPointerTy() || type->isFloatTy() || type->isDoubleTy() || type->isIntegerTy(8) ||
                       type->isIntegerTy(16) || type->isIntegerTy(32) || type->isIntegerTy(64);
    return known && commonAlignment(align_, offset) >= layout_.getTypeStoreSize(type).getFixedValue();
  }

  Value *load(Type *type, std::uint64_t offset) {
    if (is_plain(type, offset) || is_loaded_as_bytes(type, commonAlignment(align_, offset), volatile_))
      return builder_.CreateAlignedLoad(type, byte_offset(builder_, pointer_, offset), commonAlignment(align_, offset),
                                        volatile_);
    if (has_parts(type)) {
      Value *whole = PoisonValue::get(type);
      each_part(type, [&](unsigned position, Type *inner, std::uint64_t at) {
        Value *part = load(inner, offset + at);
        whole = type->isVectorTy() ? builder_.CreateInsertElement(whole, part, position)
                                   : builder_.CreateInsertValue(whole, part, position);
      });
      return whole;
    }
    Value *bits = Constant::getNullValue(stored_integer(type));
    each_piece(type, offset, [&](Type *piece, std::uint64_t at) {
      // Padding may be poison, which must not spread to its neighbours.
      Value *part = builder_.CreateZExt(builder_.CreateFreeze(load(piece, offset + at)), bits->getType());
      bits = at == 0 ? part : builder_.CreateOr(bits, builder_.CreateShl(part, 8 * at));
    });
    return type->isIntegerTy() ? builder_.CreateTrunc(bits, type) : builder_.CreateBitOrPointerCast(bits, type);
  }

  void store(Value *value, std::uint64_t offset) {
    Type *type = value->getType();
    if (is_plain(type, offset)) {
      builder_.CreateAlignedStore(value, byte_offset(builder_, pointer_, offset), commonAlignment(align_, offset),
                                  volatile_);
    } else if (has_parts(type)) {
      each_part(type, [&](unsigned position, Type *, std::uint64_t at) {
        store(type->isVectorTy() ? builder_.CreateExtractElement(value, position)
                                 : builder_.CreateExtractValue(value, position),
              offset + at);
      });
    } else {
      Value *bits = type->isIntegerTy() ? builder_.CreateZExt(value, stored_integer(type))
                                        : builder_.CreateBitOrPointerCast(value, stored_integer(type));
      each_piece(type, offset, [&](Type *piece, std::uint64_t at) {
        store(builder_.CreateTrunc(at == 0 ? bits : builder_.CreateLShr(bits, 8 * at), piece), offset + at);
      });
    }
  }

private:
  static bool has_parts(const Type *type) { return type->isAggregateType() || type->isVectorTy(); }

  Type *stored_integer(Type *type) { return builder_.getIntNTy(layout_.getTypeStoreSizeInBits(type)); }

  void each_part(Type *type, function_ref<void(unsigned, Type *, std::uint64_t)> visit) const {
    if (auto *structure = dyn_cast<StructType>(type)) {
      for (const auto &[position, member] : enumerate(structure->elements()))
        visit(position, member, layout_.getStructLayout(structure)->getElementOffset(position));
      return;
    }
    Type *element = type->getContainedType(0);
    const unsigned count =
        type->isVectorTy() ? cast<FixedVectorType>(type)->getNumElements() : type->getArrayNumElements();
    for (unsigned position = 0; position < count; ++position)
      visit(position, element, layout_.getTypeAllocSize(element) * position);
  }

  void each_piece(Type *type, std::uint64_t offset, function_ref<void(Type *, std::uint64_t)> visit) {
    const std::uint64_t total = layout_.getTypeStoreSize(type);
    for (std::uint64_t at = 0, size = 0; at < total; at += size) {
      size = std::min<std::uint64_t>({8, commonAlignment(align_, offset + at).value(), bit_floor(total - at)});
      visit(builder_.getIntNTy(8 * size), at);
    }
  }

  IRBuilder<> builder_;
  const DataLayout &layout_;
  Value *pointer_;
  Align align_;
  bool volatile_;
};

} // namespace

void split_accesses(Module &module) {
  for (LoadInst *load : all_of_kind<LoadInst>(module))
    if (Splitter splitter(*load, load->isVolatile()); !splitter.is_plain(load->getType()))
      replace(load, splitter.load(load->getType(), 0));
  for (StoreInst *store : all_of_kind<StoreInst>(module))
    if (Splitter splitter(*store, store->isVolatile()); !splitter.is_plain(store->getValueOperand()->getType())) {
      splitter.store(store->getValueOperand(), 0);
      store->eraseFromParent();
    }
}

} // namespace oclcc
