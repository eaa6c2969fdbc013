// Runs several calls of a function in lock-step, so that what they have in common is computed and loaded once.
#pragma once

#include "support/ir.hpp"

namespace oclcc::tune {

/// The values that are computed from `sources`, or that are read from private memory. Control flow is not followed.
DenseSet<const Value *> dependents_of(Function &function, ArrayRef<Value *> sources);

/// A new internal function that does what `copies` calls of `body` do, which returns nothing. Each parameter that
/// `varying` lists by position stands `copies` times in a row; the calls share the others.
///
/// The calls go together through the branches and loops that no varying parameter decides, and one after the other
/// through the rest. They must not race, as the indices of a launch do not. Null if `body` has an atomic or volatile
/// access, or calls something with state. A barrier that all reach together is passed once.
Function *jam(Function &body, ArrayRef<unsigned> varying, unsigned copies);

} // namespace oclcc::tune
