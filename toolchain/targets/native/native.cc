// The native image: machine code for the host, which CPU devices run as it is.
#include "targets/native/native.hpp"

#include "bounds/bounds.hpp"
#include "link/bodies.hpp"
#include "link/join.hpp"
#include "link/reach.hpp"
#include "lower/misaligned.hpp"
#include "support/ir.hpp"
#include "support/target.hpp"
#include "targets/native/wrappers.hpp"
#include "targets/target.hpp"
#include "tune/vectorize/lanes.hpp"

#include <llvm/Analysis/CFG.h>

namespace oclcc {
namespace {

using format::Image;

constexpr const char *support_functions[] = {"__oclkit_enter", "__oclkit_check_stack", "__oclkit_trap"};

bool is_slow(const Instruction &instruction) {
  if (const auto *call = dyn_cast<CallInst>(&instruction))
    return call->getIntrinsicID() == Intrinsic::sqrt || !vectorize::vector_math_name(*call).empty();
  return instruction.isIntDivRem() || instruction.getOpcode() == Instruction::FDiv;
}

/// Instructions for one index, with a slow one counting as several, if the item is straight-line code.
std::uint64_t estimate_cost(Function &item) {
  SmallVector<std::pair<const BasicBlock *, const BasicBlock *>> loops;
  FindFunctionBackedges(item, loops);
  const bool calls = any_of(all_of_kind<CallInst>(item),
                            [](CallInst *call) { return !isa<IntrinsicInst>(call) || isa<MemIntrinsic>(call); });
  if (!loops.empty() || calls) return 0;
  constexpr std::uint64_t slow_cost = 16;
  return item.getInstructionCount() + slow_cost * count_if(instructions(item), is_slow);
}

GlobalVariable *make_table(Module &module, const Twine &name, ArrayRef<Constant *> rows) {
  if (rows.empty()) return nullptr;
  Constant *table = ConstantArray::get(ArrayType::get(rows[0]->getType(), rows.size()), rows);
  auto *variable = new GlobalVariable(module, table->getType(), true, GlobalValue::ExternalLinkage, table, name);
  // AddressSanitizer replaces each variable that it guards, and our pointer to this one must stay valid.
  GlobalValue::SanitizerMetadata unguarded;
  unguarded.NoAddress = true;
  variable->setSanitizerMetadata(unguarded);
  return variable;
}

class Builder {
public:
  Builder(Link &link, Module &module, TargetMachine &target)
      : link_(link), module_(module), passes_{&target, false, {}} {}

  void build(NativeImage &image) {
    make_items();
    if (items_.empty()) return;
    admit_misalignment(module_, roots_);
    for (const char *name : support_functions) module_.getOrInsertFunction(name, support_type(name));
    join_libc(link_, module_, Side::host, roots_);
    keep_only(link_, module_, [&](const GlobalValue &value) {
      return is_contained(items_, &value) || is_contained(support_functions, value.getName());
    });
    check_references(link_, module_, roots_);
    strip_unwanted_lines();

    if (link_.level > 0) simplify(module_, link_.level, passes_);
    const Function *release = native::track_heap(module_);
    if (release) strip_unwanted_lines();
    native::insert_fault_checks(module_);
    note_sharing(link_, module_, roots_);
    native::add_wrapper_programs(link_, items_);
    describe_variants();
    image.variables = make_variable_table();
    image.kernels = make_kernel_table();
    keep_only(link_, module_, [&](const GlobalValue &value) {
      return &value == image.kernels || &value == image.variables || &value == release;
    });
    verify(module_, "building the native loops");
    finish_code();
    for (GlobalValue &value : module_.global_values())
      if (!value.isDeclaration() && !value.hasLocalLinkage() && !value.getName().starts_with("llvm."))
        value.setLinkage(GlobalValue::InternalLinkage);
  }

private:
  void strip_unwanted_lines() {
    if (none_of(link_.objects, [](const Object &object) { return object.unit.debug || object.unit.sanitized; }))
      StripDebugInfo(module_);
  }

  FunctionType *support_type(StringRef name) const {
    IRBuilder<> types(module_.getContext());
    if (name == "__oclkit_trap") return FunctionType::get(types.getVoidTy(), false);
    return FunctionType::get(types.getVoidTy(),
                             {name == "__oclkit_enter" ? static_cast<Type *>(types.getPtrTy()) : types.getInt64Ty()},
                             false);
  }

  void make_items() {
    std::set<std::string> features;
    const Object *missing = nullptr;
    for (const Object &object : link_.objects) {
      features.insert(object.unit.cpu_features.begin(), object.unit.cpu_features.end());
      if (object.unit.language != format::Language::opencl && object.unit.host_ir < 0) missing = &object;
    }
    roots_.resize(link_.kernels.size());
    for (const auto &[position, entry] : enumerate(link_.kernels)) {
      format::Variant &variant = link_.variant(position, Image("native"));
      if (missing && variant.lost.empty()) variant.lost = missing->unit.source + " was compiled without it (--images=)";
      if (!variant.lost.empty()) continue;
      variant.needs.assign(features.begin(), features.end());
      if (entry.object->unit.language == format::Language::opencl) continue;
      variant.slot = items_.size();
      items_.push_back(make_item(module_, *entry.symbol));
      kernels_.push_back(link_.manifest.kernels[position]);
      roots_[position] = {items_.back()};
    }
    if (!missing) make_shim_items();
  }

  void make_shim_items() {
    const device::Wrappers wrappers(link_);
    for (const device::Shim &shim : wrappers.shims()) {
      items_.push_back(native::make_shim_item(module_, shim));
      kernels_.push_back(native::shim_kernel(shim));
    }
    for (const auto &[position, entry] : enumerate(link_.kernels)) {
      if (entry.object->unit.language != format::Language::opencl) continue;
      for (const device::Shim *shim : wrappers.shims_of(*entry.object, entry.symbol->name))
        roots_[position].push_back(module_.getFunction(shim->name));
      if (roots_[position].empty())
        link_.variant(position, Image("native")).lost = "the kernel is OpenCL C that calls no C";
    }
  }

  /// What the runtime needs to choose threads for a launch.
  void describe_variants() {
    for (const auto &[position, roots] : enumerate(roots_)) {
      format::Variant &variant = link_.variant(position, Image("native"));
      if (!variant.lost.empty() || !variant.symbol.empty()) continue;
      variant.cost = estimate_cost(*roots[0]);
      variant.reports = Reach(roots).contains(module_.getFunction("__oclkit_check_stack"));
    }
  }

  GlobalVariable *make_variable_table() {
    SmallVector<Constant *> rows;
    for (GlobalVariable &variable : module_.globals()) {
      if (!is_mutable_data(variable)) continue;
      for (format::Export &exported : link_.manifest.exports)
        if (exported.name == variable.getName()) exported.places["native"] = rows.size();
      const std::uint64_t size = module_.getDataLayout().getTypeAllocSize(variable.getValueType());
      rows.push_back(
          ConstantStruct::getAnon({&variable, ConstantInt::get(Type::getInt64Ty(module_.getContext()), size)}));
    }
    return make_table(module_, "__oclkit_variables", rows);
  }

  GlobalVariable *make_kernel_table() {
    Constant *null = Constant::getNullValue(PointerType::getUnqual(module_.getContext()));
    std::vector<SmallVector<Constant *>> rows(items_.size(), SmallVector<Constant *>(OCLKIT_LEVELS + 1, null));
    for (const auto &[slot, kernel] : enumerate(kernels_))
      if (kernel.partial_size != 0) rows[slot].back() = native::make_finish(module_, kernel);
    for (const oclkit_native_level level : levels_) {
      const SmallVector<Function *> items = native::clone_for_level(items_, level);
      for (const auto &[slot, kernel] : enumerate(kernels_))
        rows[slot][level] = native::make_run(*items[slot], native::gang_for(link_, *items[slot], kernel, level),
                                             dyn_cast<Function>(rows[slot][OCLKIT_BASELINE]), kernel);
    }
    return make_table(module_, "__oclkit_kernels", map_to_vector(rows, [](ArrayRef<Constant *> row) -> Constant * {
                        return ConstantStruct::getAnon(row);
                      }));
  }

  void finish_code() {
    if (link_.level == 0) {
      run_passes(module_, "always-inline,globaldce", passes_);
    } else {
      run_passes(module_,
                 "always-inline,globalopt,function(sroa,early-cse<memssa>,instcombine<no-verify-fixpoint>,simplifycfg,"
                 "loop-mssa(licm,simple-loop-unswitch<nontrivial>),loop(indvars),gvn,"
                 "instcombine<no-verify-fixpoint>,simplifycfg),globaldce",
                 passes_);
      passes_.vectorize = true;
      optimize(module_, link_.level, passes_);
      vectorize::finish_gangs(module_);
    }
    if (any_of(module_, [](const Function &function) { return function.hasFnAttribute(Attribute::SanitizeAddress); }))
      run_passes(module_, "asan", passes_);
  }

  Link &link_;
  Module &module_;
  PassOptions passes_;
  SmallVector<oclkit_native_level> levels_ = native::levels_for(link_);
  SmallVector<Function *> items_;       ///< by slot
  std::vector<format::Kernel> kernels_; ///< by slot: the entries, then the C functions behind wrappers
  std::vector<SmallVector<Function *>> roots_;
};

} // namespace

NativeImage build_native(Link &link, LLVMContext &context) {
  const auto target = make_host_target(link.level);
  NativeImage image;
  if (link.options.wants(Image("native"))) {
    image.module = join_objects(link, Side::host, context);
    image.module->setTargetTriple(triple_argument(target->getTargetTriple().str()));
    image.module->setDataLayout(target->createDataLayout());
    image.module->setPICLevel(PICLevel::BigPIC);
    bounds::insert_checks(link, *image.module, Side::host);
    Builder(link, *image.module, *target).build(image);
  }
  if (!image.kernels) image = {make_module(context, *target)};
  return image;
}

} // namespace oclcc
