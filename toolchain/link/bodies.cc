#include "link/bodies.hpp"

#include "link/join.hpp"

namespace oclcc {
namespace {

std::vector<Body> find_bodies(const Link &link, Module &module, ArrayRef<SmallVector<Function *>> roots) {
  std::vector<Body> bodies;
  SmallPtrSet<const Function *, 16> shims;
  for (const auto &[entry, kernel, functions] : zip(link.kernels, link.manifest.kernels, roots)) {
    if (kernel.language == format::Language::opencl) {
      for (Function *shim : functions)
        if (shims.insert(shim).second) bodies.push_back({shim, &kernel});
    } else if (Function *item = module.getFunction("__oclkit_item." + entry.symbol->name)) {
      bodies.push_back({item, &kernel});
    }
  }
  return bodies;
}

} // namespace

KernelSet join_libc(const Link &link, Module &module, Side side, ArrayRef<SmallVector<Function *>> roots,
                    function_ref<void()> prepare) {
  const std::vector<Body> bodies = find_bodies(link, module, roots);
  check_draws(bodies);
  KernelSet aliased = guard_stored_addresses(link, side, bodies);
  adopt_signgam(module, side);
  prepare();
  join_library(module, side, side == Side::host ? "libnative.a" : "libc.a");
  prepare();
  restart_thread_locals(bodies);
  return aliased;
}

} // namespace oclcc
