// Tilings: other ways to lay a kernel's indices over a GPU's work-groups. Each is a kernel of its own, made from the
// lowered code, that gives the same bits.
#pragma once

#include "support/ir.hpp"
#include "tune/choices.hpp"

namespace oclcc::tile {

struct Tilings {
  /// Their kernels, and what those reach. Null if there are none.
  std::unique_ptr<Module> module;
  /// Each symbol is the name of a function there.
  std::vector<format::Tiling> list;
  /// False if the source lets a compiler round otherwise in each.
  bool same_bits = true;
};

/// `launch` is the lowered kernel of an entry that has a specialised copy.
Tilings make_tilings(Function &launch, const format::Kernel &kernel, const tune::Choices &choices);

/// Makes the remarks for a kernel that can have no tiling of any kind.
void explain_absence(const tune::Choices &choices, const Twine &reason);

/// Joins neighbouring loads, and stores, that are known to be aligned into accesses of up to 16 bytes.
void widen_accesses(Module &module);

} // namespace oclcc::tile
