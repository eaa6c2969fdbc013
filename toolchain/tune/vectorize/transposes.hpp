// Moves a few neighbouring elements of each lane with one access, and transposes them in registers.
#pragma once

#include "tune/vectorize/lanes.hpp"

namespace oclcc::vectorize {

using LaneAddress = function_ref<Value *(unsigned lane)>;

/// How many elements of a type one access can take.
unsigned longest_run(const Machine &machine, std::int64_t size);

/// One vector for each of the `count` elements that start at each lane's address.
SmallVector<Value *> load_transposed(Lanes &lanes, LaneAddress address, Type *element, unsigned count);
void store_transposed(Lanes &lanes, LaneAddress address, ArrayRef<Value *> vectors);

/// The same for as many lanes as one register holds, and for the elements from `first` on.
unsigned lanes_in_register(const Machine &machine, Type *element);
SmallVector<Value *> load_register(Lanes &lanes, LaneAddress address, Type *element, unsigned first, unsigned count);
void store_register(Lanes &lanes, LaneAddress address, SmallVector<Value *> registers, unsigned first);

/// Puts a vector in memory, from where lanes are cheaper to fetch than from a register.
Value *spill_lanes(Lanes &lanes, Value *vector);
Value *fetch_lane(Lanes &lanes, Type *type, Value *spilled, Value *lane);

} // namespace oclcc::vectorize
