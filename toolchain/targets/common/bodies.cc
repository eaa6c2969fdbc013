#include "targets/common/bodies.hpp"

#include "checks/checks.hpp"
#include "link/join.hpp"
#include "lower/misaligned.hpp"

namespace oclcc {
namespace {

std::vector<Body> find_bodies(const Link &link, Module &module, ArrayRef<SmallVector<Function *>> roots) {
  std::vector<Body> bodies;
  SmallPtrSet<const Function *, 16> shims;
  for (const auto &[entry, kernel, functions] : zip(link.kernels, link.declared, roots)) {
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

AddressFindings complete_program(Link &link, Module &module, Side side, std::vector<SmallVector<Function *>> roots,
                                 StringRef libc, function_ref<bool(const GlobalValue &)> keep,
                                 function_ref<void(Module &)> prepare) {
  admit_misalignment(module, roots);
  const std::vector<Body> bodies = find_bodies(link, module, roots);
  check_draws(bodies);
  AddressFindings findings = find_address_uses(link, side, bodies, roots);
  adopt_signgam(module, side);
  prepare(module);
  join_library(module, side, libc);
  prepare(module);
  destroy_thread_locals(bodies);
  restart_thread_locals(bodies);
  keep_only(link, module, keep);
  // A kernel that has passed this check on the host's side only loses an image by what the neutral side lacks.
  for (const auto &[kernel, functions] : enumerate(roots))
    if (side == Side::neutral && link.has_image_from(Side::host, kernel)) functions.clear();
  check_references(link, module, roots);
  return findings;
}

} // namespace oclcc
