// The function that a target builds its loops around: an entry's item, wrapped as format/adapted.hpp describes.
#pragma once

#include "format/adapted.hpp"
#include "format/module.hpp"
#include "link/reductions.hpp"

namespace oclcc {

/// On a wrapper whose indices are workers, each with a long loop of its own.
constexpr const char *workers_attribute = "oclkit-workers";

/// How a copy of a large reduction holds each scalar, if workers share it. It then starts as zeros.
struct SharedForm {
  std::uint64_t size = 0; ///< 0 if they do not
  /// Gives the number that the memory at an address stands for.
  std::function<Value *(IRBuilderBase &, Value *)> read;
};

/// Returns a function that takes format::adapted_parameters; that is `item` itself for most kernels. `kernel` is as its
/// source declares it. `forms` is empty, or has one for each large reduction.
Function *adapt_item(Function &item, const format::Kernel &kernel, ArrayRef<SharedForm> forms = {});

} // namespace oclcc
