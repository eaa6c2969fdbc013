// The code of one index, and the steps that make it mean the same in every image. Each back end runs them on its joined
// IR before it optimises, so all come to the same verdicts.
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

/// Joins our libc for a side, with the steps below around that. `roots` has one list for each kernel. `prepare` runs on
/// the user's code, and again with the libc. Returns what guard_stored_addresses does.
KernelSet join_libc(
    const Link &link, Module &module, Side side, ArrayRef<SmallVector<Function *>> roots,
    function_ref<void()> prepare = [] {});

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
