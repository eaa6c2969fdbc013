// The steps that make the code of one index mean the same in every image. They run on each side's joined IR before it
// is optimised, so all targets come to the same verdicts.
#pragma once

#include "link/reach.hpp"

namespace oclcc {

/// A function that runs one index of an entry, or one call from a wrapper into C.
struct Body {
  Function *function;
  const format::Kernel *kernel;

  bool is_wrapper() const { return kernel->language == format::Language::opencl; }
};

using KernelSet = SmallPtrSet<const format::Kernel *, 8>;

/// Makes a side's joined IR a whole program for the optimiser. It joins `libc`, which is one of our archives, with the
/// steps below around that; drops what neither the exports nor the values that `keep` accepts reach; and reports what
/// is undefined. `roots` has one list for each kernel. `prepare` runs on the user's code, and again with the libc.
/// Returns what guard_stored_addresses does.
KernelSet complete_program(
    const Link &link, Module &module, Side side, std::vector<SmallVector<Function *>> roots, StringRef libc,
    function_ref<bool(const GlobalValue &)> keep, function_ref<void(Module &)> prepare = [](Module &) {});

// ---- Before the libc is joined ----

/// Makes an access fault if its address can only be the host's, or a buffer's from an earlier launch. Returns the
/// kernels that may still reach a buffer by such an address, whose parameters therefore cannot be `restrict`.
KernelSet guard_stored_addresses(const Link &link, Side side, ArrayRef<Body> bodies);

/// Fails if an index is certain to draw a random number without a seed.
void check_draws(ArrayRef<Body> bodies);

/// Turns lgamma and signgam into our libc's, where each index has its own sign.
void adopt_signgam(Module &module, Side side);

// ---- Afterwards ----

/// Makes each body start as a new thread does: with errno 0, and thread-local variables at their initial values.
void restart_thread_locals(ArrayRef<Body> bodies);

} // namespace oclcc
