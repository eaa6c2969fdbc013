#include "targets/device/device.hpp"

#include "bounds/bounds.hpp"
#include "link/float_rules.hpp"
#include "link/join.hpp"
#include "link/reach.hpp"
#include "lower/misaligned.hpp"
#include "support/target.hpp"
#include "targets/target.hpp"

namespace oclcc::device {
namespace {

using format::Image;

/// The neutral target's, but with 32 bits as the only native width, so that the optimiser does not widen a GPU's loops.
constexpr const char *data_layout = "e-m:e-p:64:64-i64:64-i128:128-n32-S128";

bool is_wanted(Link &link, size_t kernel) {
  return link.variant(kernel, Image("nvidia")).lost.empty() || link.variant(kernel, Image("portable")).lost.empty();
}

void make_roots(Link &link, Code &code) {
  Module &module = *code.module;
  for (const Shim &shim : code.wrappers.shims()) make_shim(module, shim);
  for (const auto &[position, entry] : enumerate(link.kernels)) {
    std::vector<std::string> &names = code.roots.emplace_back();
    if (!is_wanted(link, position)) continue;
    if (entry.object->unit.language == format::Language::opencl) {
      for (const Shim *shim : code.wrappers.shims_of(*entry.object, entry.symbol->name)) names.push_back(shim->name);
      continue;
    }
    for (const Function *kernel : make_kernels(*make_item(module, *entry.symbol), link.manifest.kernels[position]))
      names.push_back(kernel->getName().str());
  }
}

std::vector<SmallVector<Function *>> all_roots(const Code &code) {
  std::vector<SmallVector<Function *>> roots(code.roots.size());
  for (size_t kernel = 0; kernel < roots.size(); ++kernel) roots[kernel] = code.roots_in(*code.module, kernel);
  return roots;
}

void join_and_optimize(Link &link, Code &code) {
  Module &module = *code.module;
  IRBuilder<> types(module.getContext());
  admit_misalignment(module, all_roots(code));
  // The passes will add calls of this.
  module.getOrInsertFunction("__oclkit_fail", types.getVoidTy(), types.getInt32Ty(), types.getInt32Ty());
  code.aliased = join_libc(link, module, Side::neutral, all_roots(code), [&] { prepare_for_devices(module); });
  module.setDataLayout(data_layout);
  keep_only(link, module, [](const GlobalValue &value) {
    return value.getName() == "__oclkit_fail" ||
           (isa<Function>(value) && cast<Function>(value).hasFnAttribute(root::any));
  });
  std::vector<SmallVector<Function *>> unchecked = all_roots(code);
  for (const auto &roots : unchecked) code.fast_math.push_back(is_all_fast_math(roots));
  for (const auto &[kernel, roots] : enumerate(unchecked))
    if (link.variant(kernel, Image("native")).lost.empty()) roots.clear();
  check_references(link, module, unchecked);
  // Once a loop is rotated, a product may reach its sum only through a phi.
  if (!link.manifest.fast_math) form_multiply_adds(module);
  simplify(module, link.level, {nullptr, false, is_device_math});
  settle_pointer_checks(module);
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

bool loads_pointers(ArrayRef<Function *> roots) {
  return any_of(Reach(roots).functions(), [](Function *function) {
    return any_of(instructions(*function), [](const Instruction &instruction) {
      return isa<LoadInst, IntToPtrInst>(instruction) && instruction.getType()->isPointerTy();
    });
  });
}

void add_fast_twins(Link &link, Code &code) {
  // A twin doubles a kernel's code, and pays only where memory access and index arithmetic are much of the work.
  constexpr unsigned max_size = 3000;
  // A pointer that is stored in the state does not come from the kernel's own `restrict` one.
  if (link.level == 0 || code.module->getFunction(init_kernel)) return;
  for (const auto &[position, kernel] : enumerate(link.manifest.kernels)) {
    const SmallVector<Function *> roots = code.roots_in(*code.module, position);
    if (roots.empty() || kernel.index_count() == 0 || kernel.partial_size != 0) continue;
    if (code.aliased.contains(&kernel) && loads_pointers(roots)) continue;
    if (roots[0]->getInstructionCount() <= max_size) make_fast_twin(*roots[0]);
  }
  run_passes(*code.module, "function(early-cse,dce)");
}

} // namespace

SmallVector<Function *> Code::roots_in(const Module &copy, size_t kernel) const {
  return map_to_vector(roots[kernel], [&](const std::string &name) { return copy.getFunction(name); });
}

std::uint64_t private_size(ArrayRef<Function *> roots) {
  std::uint64_t size = 0;
  for (Function *function : Reach(roots).functions())
    for (const AllocaInst *memory : all_of_kind<AllocaInst>(*function))
      size += memory->getAllocationSize(function->getDataLayout())->getFixedValue();
  return size;
}

void describe_entry(format::Variant &variant, const format::Kernel &kernel, ArrayRef<Function *> roots) {
  for (unsigned bound = 0; bound < 2 * kernel.index_count(); ++bound)
    variant.hidden.push_back(static_cast<format::Hidden>(static_cast<unsigned>(format::Hidden::begin_x) + bound));
  if (kernel.partial_size != 0) variant.hidden.push_back(format::Hidden::partials);
  if (roots[0]->hasFnAttribute(root::state)) variant.hidden.push_back(format::Hidden::state);
  variant.reports = roots[0]->hasFnAttribute(root::reports);
  describe_sizes(variant, roots);
  if (kernel.partial_size == 0) variant.preferred_group = preferred_group(*roots[0], kernel.index_count());
}

void describe_state(Link &link, Image image, const Code &code) {
  const StateLayout &state = code.state;
  if (link.manifest.exports.empty() &&
      none_of(*code.module, [](const Function &f) { return f.hasFnAttribute(root::state); }))
    return;
  link.manifest.states.push_back({image, alignTo(state.size, 16), link.add_blob(state.initial), state.output_offset,
                                  state.output_size, state.heap_size});
  for (format::Export &exported : link.manifest.exports)
    if (const auto place = state.offsets.find(exported.name); place != state.offsets.end())
      exported.places[image] = place->second;
}

} // namespace oclcc::device

namespace oclcc {

void build_device_images(Link &link) {
  using format::Image;
  const CudaSdk sdk = find_cuda(link.options);
  for (size_t kernel = 0; kernel < link.kernels.size(); ++kernel)
    if (std::string &lost = link.variant(kernel, Image("nvidia")).lost; lost.empty() && sdk.libdevice.empty())
      lost = "no CUDA SDK was found when the module was linked; see --cuda-path=";

  LLVMContext context;
  device::Code code{join_objects(link, Side::neutral, context), device::Wrappers(link), {}, {}, {}};
  Module &module = *code.module;
  module.setTargetTriple(triple_argument(neutral_triple));
  bounds::insert_checks(link, module, Side::neutral);
  device::make_roots(link, code);
  if (any_of(module, [](const Function &function) { return function.hasFnAttribute(root::any); })) {
    device::join_and_optimize(link, code);
  } else {
    module.setDataLayout(device::data_layout);
    keep_only(link, module, [](const GlobalValue &) { return false; });
  }
  device::drop_lost_kernels(link, code);
  const auto roots = device::all_roots(code);
  note_sharing(link, module, roots);
  for (const auto &[kernel, functions] : zip(link.manifest.kernels, roots))
    code.double_reasons.push_back(device::find_double(kernel, functions));
  code.state = device::lower(module, link.limits);
  device::lose_what_ptx_cannot_hold(link, code);
  device::add_fast_twins(link, code);

  const auto has_kernels = [&](Image image) {
    return any_of(link.manifest.kernels,
                  [&](const format::Kernel &kernel) { return kernel.variant(image).lost.empty(); });
  };
  if (has_kernels(Image("nvidia"))) build_nvidia(link, code, *CloneModule(module), sdk);
  if (has_kernels(Image("portable"))) build_portable(link, code, *CloneModule(module));
  device::note_denormals(link, code);
}

} // namespace oclcc
