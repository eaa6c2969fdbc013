#include "tune/vectorize/transposes.hpp"

#include <llvm/Analysis/VectorUtils.h>

namespace oclcc::vectorize {
namespace {

/// The sizes of one transposition, in elements. Register r holds the rows of lanes r, r + side, r + 2 * side...
struct Square {
  unsigned size;  ///< of an element, in bytes
  unsigned side;  ///< of one lane's row, and the number of registers
  unsigned lanes; ///< in one register

  Square(const Machine &machine, Type *element, unsigned count)
      : size(element->getScalarSizeInBits() / 8), side(PowerOf2Ceil(count)),
        lanes(std::min(machine.width, machine.register_bits() / 8 / size)) {}

  /// Each step is one x86 instruction: first unpacking within 128 bits, and then moving whole such parts.
  void transpose(IRBuilderBase &builder, SmallVectorImpl<Value *> &registers) const {
    const auto shuffle = [&](Value *a, Value *b, function_ref<unsigned(unsigned)> pick) {
      return builder.CreateShuffleVector(a, b, map_to_vector(seq(lanes), [&](unsigned e) -> int { return pick(e); }));
    };
    const unsigned part = std::min(side, 16 / size);
    for (unsigned round = 1; round < part; round *= 2) {
      const SmallVector<Value *> old(registers.begin(), registers.end());
      for (unsigned r = 0; r < side; ++r) {
        const unsigned source = r / part * part + r % part / 2;
        registers[r] = shuffle(old[source], old[source + part / 2], [&](unsigned e) {
          return e / part * part + r % 2 * part / 2 + e % part / 2 + e % 2 * lanes;
        });
      }
    }
    for (unsigned half = part; half < side; half *= 2)
      for (unsigned r = 0; r < side; ++r) {
        if ((r & half) != 0) continue;
        Value *a = registers[r], *b = registers[r + half];
        registers[r] = shuffle(a, b, [&](unsigned e) { return (e & half) != 0 ? lanes + e - half : e; });
        registers[r + half] = shuffle(a, b, [&](unsigned e) { return (e & half) != 0 ? lanes + e : e + half; });
      }
  }

  Constant *mask(IRBuilderBase &builder, unsigned count) const {
    return ConstantVector::get(
        map_to_vector(seq(side), [&](unsigned e) -> Constant * { return builder.getInt1(e < count); }));
  }
};

Value *joined(IRBuilderBase &builder, ArrayRef<Value *> parts) {
  return parts.size() == 1 ? parts[0] : concatenateVectors(builder, parts);
}

} // namespace

unsigned longest_run(const Machine &machine, std::int64_t size) {
  return std::min<unsigned>({16, machine.width, static_cast<unsigned>(machine.register_bits() / 8 / size)});
}

unsigned lanes_in_register(const Machine &machine, Type *element) { return Square(machine, element, 1).lanes; }

SmallVector<Value *> load_register(Lanes &lanes, LaneAddress address, Type *element, unsigned first, unsigned count) {
  const Square square(lanes.machine, element, count);
  Type *row = FixedVectorType::get(element, square.side);
  const auto load = [&](unsigned lane) -> Value * {
    Value *place = lanes.CreateConstGEP1_32(element, address(lane), first);
    if (count == square.side) return lanes.CreateAlignedLoad(row, place, Align(1));
    return lanes.CreateMaskedLoad(row, place, Align(1), square.mask(lanes, count), Constant::getNullValue(row));
  };
  SmallVector<Value *> registers;
  for (unsigned r = 0; r < square.side; ++r) {
    SmallVector<Value *> rows;
    for (unsigned lane = r; lane < square.lanes; lane += square.side) rows.push_back(load(lane));
    registers.push_back(joined(lanes, rows));
  }
  square.transpose(lanes, registers);
  registers.truncate(count);
  return registers;
}

void store_register(Lanes &lanes, LaneAddress address, SmallVector<Value *> registers, unsigned first) {
  Type *element = registers[0]->getType()->getScalarType();
  const unsigned count = registers.size();
  const Square square(lanes.machine, element, count);
  registers.resize(square.side, registers.back());
  square.transpose(lanes, registers);
  for (unsigned lane = 0; lane < square.lanes; ++lane) {
    Value *row = lanes.CreateShuffleVector(registers[lane % square.side],
                                           createSequentialMask(lane / square.side * square.side, square.side, 0));
    Value *place = lanes.CreateConstGEP1_32(element, address(lane), first);
    if (count == square.side)
      lanes.CreateAlignedStore(row, place, Align(1));
    else
      lanes.CreateMaskedStore(row, place, Align(1), square.mask(lanes, count));
  }
}

SmallVector<Value *> load_transposed(Lanes &lanes, LaneAddress address, Type *element, unsigned count) {
  SmallVector<SmallVector<Value *>> columns(count);
  for (unsigned base = 0; base < lanes.machine.width; base += lanes_in_register(lanes.machine, element)) {
    const auto from_base = [&](unsigned lane) { return address(base + lane); };
    for (auto [column, value] : zip(columns, load_register(lanes, from_base, element, 0, count)))
      column.push_back(value);
  }
  return map_to_vector(columns, [&](ArrayRef<Value *> column) { return joined(lanes, column); });
}

void store_transposed(Lanes &lanes, LaneAddress address, ArrayRef<Value *> vectors) {
  const unsigned part = lanes_in_register(lanes.machine, vectors[0]->getType()->getScalarType());
  for (unsigned base = 0; base < lanes.machine.width; base += part) {
    const auto from_base = [&](unsigned lane) { return address(base + lane); };
    const auto cut = [&](Value *all) { return lanes.CreateShuffleVector(all, createSequentialMask(base, part, 0)); };
    store_register(lanes, from_base, map_to_vector(vectors, cut), 0);
  }
}

Value *spill_lanes(Lanes &lanes, Value *vector) {
  AllocaInst *memory = allocate(lanes, vector->getType());
  memory->setAlignment(Align(lanes.machine.register_bits() / 8));
  store_for_lanes(lanes, vector, memory);
  return memory;
}

Value *fetch_lane(Lanes &lanes, Type *type, Value *spilled, Value *lane) {
  return lanes.CreateLoad(type, lanes.CreateInBoundsGEP(type, spilled, lane), /*isVolatile=*/true);
}

} // namespace oclcc::vectorize
