// Several of LLVM's passes take quadratic time in the depth of calls, or in the size of a loop or a block. These bounds
// keep a build's time in proportion to its input. Ordinary kernels are below all of them.
#pragma once

#include "support/llvm.hpp"

#include <llvm/IR/PassInstrumentation.h>

namespace oclcc {

/// The inliner works upwards, and simplifies the whole of a chain again at each call. While this lives, it stops at
/// every so many levels.
class InliningBound {
public:
  explicit InliningBound(Module &module);
  ~InliningBound();
  InliningBound(const InliningBound &) = delete;
  InliningBound &operator=(const InliningBound &) = delete;

private:
  Module &module_;
};

/// Marks the loops that LLVM's vectoriser and unroller should leave alone.
void bound_loop_passes(Module &module);

/// Spares those loops the passes that heed no mark.
void skip_costly_passes(PassInstrumentationCallbacks &callbacks);

/// Prepares very long functions for a code generator.
void bound_code_generation(Module &module);

} // namespace oclcc
