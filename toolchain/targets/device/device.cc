#include "targets/device/device.hpp"

#include "bounds/bounds.hpp"
#include "link/join.hpp"
#include "tune/compact.hpp"

namespace oclcc::device {
namespace {

/// The neutral processor's layout with only 32-bit registers, so that the optimiser does not widen a GPU's loops.
constexpr const char *data_layout = "e-m:e-p:64:64-i64:64-i128:128-n32-S128";

Function *make_adapted_item(Link &link, Module &module, size_t kernel) {
  Function *item = make_item(module, *link.kernels[kernel].symbol);
  SmallVector<SharedForm> forms;
  for (const Reduction &reduction : large_reductions_of(link.declared[kernel].parameters)) {
    forms.push_back(tune::share_array(*item, reduction));
    link.manifest.kernels[kernel].shared_sizes.push_back(forms.back().size * reduction.per_element);
  }
  return adapt_item(*item, link.declared[kernel], forms);
}

void make_roots(Link &link, Code &code) {
  Module &module = *code.module;
  for (const Shim &shim : link.wrappers->shims()) make_shim(module, shim);
  for (const auto &[position, entry] : enumerate(link.kernels)) {
    std::vector<std::string> &names = code.roots.emplace_back();
    if (!link.has_image_from(Side::neutral, position)) continue;
    if (entry.object->is_opencl()) {
      for (const Shim *shim : link.wrappers->shims_of(*entry.object, entry.symbol->name)) names.push_back(shim->name);
      continue;
    }
    for (const Function *kernel :
         make_kernels(*make_adapted_item(link, module, position), link.manifest.kernels[position]))
      names.push_back(kernel->getName().str());
  }
}

std::vector<SmallVector<Function *>> all_roots(const Code &code) {
  std::vector<SmallVector<Function *>> roots(code.roots.size());
  for (size_t kernel = 0; kernel < roots.size(); ++kernel) roots[kernel] = code.roots_in(*code.module, kernel);
  return roots;
}

bool uses_double(const Instruction &instruction) { return involves(instruction, Type::DoubleTyID); }

/// Inlining can show that code is dead. Whether without it a kernel would be refused by some device that runs it now.
bool needs_more(const Link &link, ArrayRef<Function *> compacted, ArrayRef<Function *> inlined) {
  const Reach after(compacted), before(inlined);
  const auto is_atomic = [](const Instruction &instruction) { return instruction.isAtomic(); };
  return (reaches_host_only_code(link, after) && !reaches_host_only_code(link, before)) ||
         (after.find(uses_double) && !before.find(uses_double)) || (after.find(is_atomic) && !before.find(is_atomic));
}

/// Only the usual inlining shows which kernels are large. If some are, it starts again from a copy, and compacts the
/// functions that no other kernel uses.
void simplify_kernels(const Link &link, Code &code) {
  const PassOptions passes{nullptr, false, is_device_math};
  if (link.level == 0) return simplify(*code.module, link.level, passes);
  std::unique_ptr<Module> copy = CloneModule(*code.module);
  simplify(*code.module, link.level, passes);
  const auto choices = [&](size_t kernel) { return tune::Choices(link.options, link.manifest.kernels[kernel], ""); };
  SmallVector<size_t> large;
  SmallVector<Function *> large_roots, other_roots;
  for (const auto &[kernel, roots] : enumerate(all_roots(code))) {
    const bool is_large = !roots.empty() && tune::should_compact(roots, choices(kernel));
    if (is_large) large.push_back(kernel);
    append_range(is_large ? large_roots : other_roots, code.roots_in(*copy, kernel));
  }
  if (large.empty()) return;
  SmallVector<Function *> functions = Reach(large_roots).functions();
  const Reach shared(other_roots);
  erase_if(functions, [&](const Function *function) { return function->isDeclaration() || shared.contains(function); });
  tune::simplify_compactly(*copy, functions, link.level, passes);

  const auto *needy = find_if(large, [&](size_t kernel) {
    return needs_more(link, code.roots_in(*copy, kernel), code.roots_in(*code.module, kernel));
  });
  for (const size_t kernel : large)
    if (needy == large.end())
      choices(kernel).did(tune::Transformation::compact, "a driver would take long to build it");
    else
      choices(kernel).missed(tune::Transformation::compact, "only inlining rids " +
                                                                in_quotes(link.manifest.kernels[*needy].name) +
                                                                " of code that a device may lack");
  if (needy == large.end()) code.module = std::move(copy);
}

void join_and_optimize(Link &link, Code &code) {
  Module &module = *code.module;
  IRBuilder<> types(module.getContext());
  // The passes will add calls of this.
  module.getOrInsertFunction("__oclkit_fail", types.getVoidTy(), types.getInt32Ty(), types.getInt32Ty());
  const auto is_needed = [](const GlobalValue &value) {
    return value.getName() == "__oclkit_fail" ||
           (isa<Function>(value) && cast<Function>(value).hasFnAttribute(root::any));
  };
  const AddressFindings findings =
      complete_program(link, module, Side::neutral, all_roots(code), "libc.a", is_needed, prepare_for_devices);
  module.setDataLayout(data_layout);
  for (const auto &roots : all_roots(code)) code.fast_math.push_back(is_all_fast_math(roots));
  // Once a loop is rotated, a product may reach its sum only through a phi.
  if (!link.manifest.fast_math) form_multiply_adds(module);
  simplify_kernels(link, code);
  fold_long_double(*code.module,
                   [&] { simplify(*code.module, std::max(link.level, 2U), {nullptr, false, is_device_math}); });
  settle_pointer_checks(*code.module);
  for (const auto &[position, roots] : enumerate(all_roots(code)))
    note_address_uses(link, position, findings, roots, Side::neutral);
}

/// A shim that no remaining kernel reaches stays as an empty function, since its .cl file still names it.
void drop_lost_kernels(Link &link, Code &code) {
  SmallPtrSet<const Function *, 16> needed;
  for (const auto &[kernel, roots] : enumerate(all_roots(code))) {
    if (find_loss(link, kernel, roots))
      code.roots[kernel].clear();
    else
      needed.insert(roots.begin(), roots.end());
  }
  for (Function &function : *code.module) {
    if (!function.hasFnAttribute(root::any) || needed.contains(&function)) continue;
    function.deleteBody();
    IRBuilder<> builder(BasicBlock::Create(function.getContext(), "start", &function));
    return_zero(builder);
    if (function.hasFnAttribute(root::kernel)) function.setLinkage(GlobalValue::InternalLinkage);
  }
  for (const char *list : {"llvm.global_ctors", "llvm.global_dtors"})
    if (GlobalVariable *variable = code.module->getNamedGlobal(list)) variable->eraseFromParent();
  remove_dead_code(*code.module);
}

std::string find_double(const format::Kernel &kernel, ArrayRef<Function *> roots) {
  const Reach reach(roots);
  const Instruction *use = reach.find(uses_double);
  return use ? reach.trail(use, kernel).message("'double' is used here") : "";
}

void add_specialized_copies(Link &link, Code &code) {
  // A copy doubles a kernel's code, and pays only where memory access and index arithmetic are much of the work.
  constexpr unsigned max_size = 3000;
  // A pointer that is stored in the state does not come from the kernel's own `restrict` one.
  if (link.level == 0 || code.module->getFunction(init_kernel)) return;
  for (const auto &[position, kernel] : enumerate(link.manifest.kernels)) {
    const SmallVector<Function *> roots = code.roots_in(*code.module, position);
    if (roots.empty() || kernel.index_count() == 0 || kernel.partial_size != 0) continue;
    if (roots[0]->getInstructionCount() <= max_size && !tune::is_compact(*roots[0])) tune::specialize(*roots[0]);
    if (Function *copy = tune::specialized_copy(*roots[0]); copy && kernel.follows_addresses)
      tune::separate_member_pointers(*copy, ArrayRef(kernel.parameters).drop_front(kernel.index_count()));
  }
  run_passes(*code.module, "function(early-cse,dce)");
}

void add_tilings(const Link &link, Code &code) {
  for (const auto &[position, kernel] : enumerate(link.manifest.kernels)) {
    tile::Tilings &tilings = code.tilings.emplace_back();
    const SmallVector<Function *> roots = code.roots_in(*code.module, position);
    if (roots.empty() || kernel.index_count() == 0) continue;
    const tune::Choices choices(link.options, kernel, "a GPU");
    if (tune::specialized_copy(*roots[0]))
      tilings = tile::make_tilings(*roots[0], kernel, choices);
    else
      tile::explain_absence(choices, link.level == 0            ? "it is not optimised"
                                     : kernel.partial_size != 0 ? "it has reductions across its indices"
                                                                : "it is too large, or follows stored pointers");
  }
}

} // namespace

SmallVector<Function *> Code::roots_in(const Module &copy, size_t kernel) const {
  return map_to_vector(roots[kernel], [&](const std::string &name) { return copy.getFunction(name); });
}

Code make_code(Link &link) {
  Code code;
  code.module = join_objects(link, Side::neutral, *code.context, Purpose::image);
  code.module->setTargetTriple(triple_argument(neutral_triple));
  bounds::insert_checks(link, *code.module, Side::neutral);
  make_roots(link, code);
  if (any_of(*code.module, [](const Function &function) { return function.hasFnAttribute(root::any); })) {
    join_and_optimize(link, code);
  } else {
    code.module->setDataLayout(data_layout);
    keep_only(link, *code.module, [](const GlobalValue &) { return false; });
  }
  drop_lost_kernels(link, code);
  const auto roots = all_roots(code);
  note_sharing(link, *code.module, roots);
  for (const auto &[kernel, functions] : zip(link.manifest.kernels, roots))
    code.double_reasons.push_back(find_double(kernel, functions));
  code.state = lower(*code.module, link.limits);
  if (link.level != 0) tune::mark_global_pointers(*code.module);
  add_specialized_copies(link, code);
  add_tilings(link, code);
  return code;
}

} // namespace oclcc::device
