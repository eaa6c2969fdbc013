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

/// The kernels that may reach a buffer by an address in their data, and those that may leave one there.
struct AddressFindings {
  KernelSet following, storing;
};

/// Makes a side's joined IR a whole program for the optimiser. It joins `libc`, which is one of our archives, with the
/// steps below around that; drops what neither the exports nor the values that `keep` accepts reach; and reports what
/// is undefined. `roots` has one list for each kernel. `prepare` runs on the user's code, and again with the libc.
/// Returns what find_address_uses does.
AddressFindings complete_program(
    Link &link, Module &module, Side side, std::vector<SmallVector<Function *>> roots, StringRef libc,
    function_ref<bool(const GlobalValue &)> keep, function_ref<void(Module &)> prepare = [](Module &) {});

// ---- Before the libc is joined ----

/// Tells the manifest which kernels are certain to follow addresses in their data, and guards the accesses whose
/// address no launch can check.
AddressFindings find_address_uses(Link &link, Side side, ArrayRef<Body> bodies,
                                  ArrayRef<SmallVector<Function *>> roots);

/// Fails if an index is certain to draw a random number without a seed.
void check_draws(ArrayRef<Body> bodies);

/// Turns lgamma and signgam into our libc's, where each index has its own sign.
void adopt_signgam(Module &module, Side side);

// ---- Afterwards ----

/// Makes each body end as a thread does: with the destructors of the thread-local variables that it has made.
void destroy_thread_locals(ArrayRef<Body> bodies);

/// Makes each body start as a new thread does: with errno 0, and thread-local variables at their initial values.
void restart_thread_locals(ArrayRef<Body> bodies);

/// Adds to the manifest those findings that still hold of the optimised code of the kernel at `position`.
void note_address_uses(Link &link, size_t position, const AddressFindings &findings, ArrayRef<Function *> roots,
                       Side side);

} // namespace oclcc
