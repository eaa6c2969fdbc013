// The native image: machine code for the host, which CPU devices run as it is.
#include "targets/native/native.hpp"

#include "bounds/bounds.hpp"
#include "link/adapter.hpp"
#include "link/join.hpp"
#include "lower/passes.hpp"
#include "support/host.hpp"
#include "targets/common/address_guards.hpp"
#include "tune/vectorize/lanes.hpp"

namespace oclcc::native {
namespace {

bool is_slow(const Instruction &instruction) {
  if (const auto *call = dyn_cast<CallInst>(&instruction))
    return call->getIntrinsicID() == Intrinsic::sqrt || !vectorize::vector_math_name(*call).empty();
  return instruction.isIntDivRem() || instruction.getOpcode() == Instruction::FDiv;
}

/// Instructions for one index, with a slow one counting as several, if the item is straight-line code.
std::uint64_t estimate_cost(Function &item) {
  const bool calls = any_of(all_of_kind<CallInst>(item),
                            [](CallInst *call) { return !isa<IntrinsicInst>(call) || isa<MemIntrinsic>(call); });
  if (has_loops(item) || calls) return 0;
  constexpr std::uint64_t slow_cost = 16;
  return item.getInstructionCount() + slow_cost * count_if(instructions(item), is_slow);
}

/// Whether a tile, a gang and the scalar loop could each give other bits for it.
bool rounds_freely(const Instruction &instruction) {
  if (!isa<FPMathOperator>(instruction)) return false;
  const auto *call = dyn_cast<CallInst>(&instruction);
  return instruction.getFastMathFlags().any() ||
         (call && (call->getIntrinsicID() == Intrinsic::fmuladd || !vectorize::vector_math_name(*call).empty()));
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

class ImageBuilder {
public:
  ImageBuilder(Link &link, Module &module, TargetMachine &machine, const VectorizeOptions &options)
      : link_(link), module_(module), options_(options), passes_{&machine, false, {}} {}

  void build(Build &result) {
    make_items();
    if (items_.empty()) return;
    // Later steps add calls of these, so the library must define them now.
    IRBuilder<> types(module_.getContext());
    module_.getOrInsertFunction("__oclkit_enter", types.getVoidTy(), types.getPtrTy());
    module_.getOrInsertFunction("__oclkit_check_stack", types.getVoidTy(), types.getInt64Ty());
    module_.getOrInsertFunction("__oclkit_trap", types.getVoidTy());
    const AddressFindings findings =
        complete_program(link_, module_, Side::host, roots_, library, [&](const GlobalValue &value) {
          return is_contained(items_, &value) || value.getName().starts_with(heap_search) ||
                 any_of(roots_, [&](const auto &own) { return is_contained(own, &value); }) ||
                 is_contained({"__oclkit_enter", "__oclkit_check_stack", "__oclkit_trap"}, value.getName());
        });
    strip_unwanted_lines();

    if (link_.level > 0) simplify(module_, link_.level, passes_);
    for (const auto &[position, roots] : enumerate(roots_))
      note_address_uses(link_, position, findings, roots, Side::host);
    if (link_.level > 0) tune::split_float_pairs(module_);
    const Function *release = track_heap(module_);
    if (release) strip_unwanted_lines();
    insert_fault_checks(module_);
    note_sharing(link_, module_, roots_);
    add_wrapper_programs(link_, items_);
    describe_variants();
    result.variables = make_variable_table();
    result.kernels = make_kernel_table();
    keep_only(link_, module_, [&](const GlobalValue &value) {
      return &value == result.kernels || &value == result.variables || &value == release;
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

  void make_items() {
    std::set<std::string> features;
    for (const Object &object : link_.objects)
      features.insert(object.unit.cpu_features.begin(), object.unit.cpu_features.end());
    roots_.resize(link_.kernels.size());
    for (const auto &[position, entry] : enumerate(link_.kernels)) {
      format::Variant &variant = link_.variant(position, image);
      variant.needs.assign(features.begin(), features.end());
      if (entry.object->is_opencl()) continue;
      variant.slot = items_.size();
      positions_.push_back(position);
      items_.push_back(adapt_item(*make_item(module_, *entry.symbol), link_.declared[position]));
      kernels_.push_back(link_.manifest.kernels[position]);
      roots_[position] = {items_.back()};
      append_range(roots_[position], reduction_thunks(module_, entry.symbol->parameters));
    }
    make_shim_items();
  }

  void make_shim_items() {
    for (const Shim &shim : link_.wrappers->shims()) {
      items_.push_back(make_shim_item(module_, shim));
      kernels_.push_back(shim_kernel(shim));
    }
    for (const auto &[position, entry] : enumerate(link_.kernels)) {
      if (!entry.object->is_opencl()) continue;
      for (const Shim *shim : link_.wrappers->shims_of(*entry.object, entry.symbol->name))
        roots_[position].push_back(module_.getFunction(shim->name));
      if (roots_[position].empty()) link_.variant(position, image).lost = "the kernel is OpenCL C that calls no C";
    }
  }

  /// What the runtime needs to choose threads for a launch.
  void describe_variants() {
    for (const auto &[position, roots] : enumerate(roots_)) {
      format::Variant &variant = link_.variant(position, image);
      if (!variant.lost.empty() || !variant.symbol.empty()) continue;
      variant.cost = estimate_cost(*roots[0]);
      const Reach reach(roots);
      variant.reports = reach.contains(module_.getFunction("__oclkit_check_stack"));
      variant.chunks_agree = !reach.find(rounds_freely);
    }
  }

  GlobalVariable *make_variable_table() {
    SmallVector<Constant *> rows;
    for (GlobalVariable &variable : module_.globals()) {
      if (!is_mutable_data(variable)) continue;
      for (format::Export &exported : link_.manifest.exports)
        if (exported.name == variable.getName()) exported.places[image] = rows.size();
      if (variable.getName() == address_table_variable) link_.manifest.address_table[image] = rows.size();
      const std::uint64_t size = module_.getDataLayout().getTypeAllocSize(variable.getValueType());
      rows.push_back(
          ConstantStruct::getAnon({&variable, ConstantInt::get(Type::getInt64Ty(module_.getContext()), size)}));
    }
    return make_table(module_, "__oclkit_variables", rows);
  }

  Function *make_level(unsigned slot, Function &item, oclkit_native_level level, Function *baseline) {
    const format::Kernel &kernel = kernels_[slot];
    const auto run_for = [&](const vectorize::Plan &plan) {
      Function *run = make_run(plan, baseline, kernel);
      return plan.tile.gang.function ? make_tiled_run(plan, *run, kernel) : run;
    };
    const vectorize::Plan plan = plan_for(link_, options_, item, kernel, level, true);
    if (slot < positions_.size()) describe_chunks(plan, link_.variant(positions_[slot], image));
    Function *run = run_for(plan);
    if (!plan.needs_disjoint_buffers) return run;
    // Buffers seldom overlap, so the lowest level's code for that serves the higher ones too.
    Function *&overlapping = overlapping_runs_[slot];
    if (!overlapping) overlapping = run_for(plan_for(link_, options_, item, kernel, level, false));
    return make_run_by_overlap(*run, *overlapping);
  }

  GlobalVariable *make_kernel_table() {
    Constant *null = Constant::getNullValue(PointerType::getUnqual(module_.getContext()));
    std::vector<SmallVector<Constant *>> rows(items_.size(), SmallVector<Constant *>(OCLKIT_LEVELS + 1, null));
    for (const auto &[slot, kernel] : enumerate(kernels_))
      if (kernel.partial_size != 0) rows[slot].back() = make_finish(module_, kernel);
    for (const oclkit_native_level level : levels_) {
      const SmallVector<Function *> items = clone_for_level(items_, level);
      for (const auto &[slot, item] : enumerate(items))
        rows[slot][level] = make_level(slot, *item, level, dyn_cast<Function>(rows[slot][OCLKIT_BASELINE]));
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
      tune::put_loads_last(module_);
      passes_.vectorize = true;
      optimize(module_, link_.level, passes_);
      vectorize::finish_gangs(module_);
      fuse_shared_products(module_);
    }
    if (any_of(module_, [](const Function &function) { return function.hasFnAttribute(Attribute::SanitizeAddress); }))
      run_passes(module_, "asan", passes_);
    if (host().isAArch64()) prepare_for_arm(module_);
  }

  Link &link_;
  Module &module_;
  const VectorizeOptions &options_;
  PassOptions passes_;
  SmallVector<oclkit_native_level> levels_ = levels_for(link_);
  SmallVector<Function *> items_;                   ///< by slot
  std::vector<format::Kernel> kernels_;             ///< by slot: the entries, then the C functions behind wrappers
  SmallVector<unsigned> positions_;                 ///< of the entries among the link's kernels, by slot
  DenseMap<unsigned, Function *> overlapping_runs_; ///< by slot
  std::vector<SmallVector<Function *>> roots_;
};

constexpr const char *help = "  -fvectorize=always         give each SIMD lane an index even where that looks slower\n";

class NativeTarget : public Target {
public:
  NativeTarget() : Target({image, Side::host, "llvm"}, help) {}

  bool parse_option(OptionReader &reader) override {
    const bool matches = reader.word() == "-fvectorize=always";
    options_.always |= matches;
    return matches;
  }

  std::string refuse_kernel(const Link &link, const format::Kernel &) override {
    for (const Object &object : reverse(link.objects))
      if (!object.is_opencl() && object.unit.host_ir < 0)
        return object.unit.source + " was compiled without it (--images=)";
    return "";
  }

  void build(Build &build) override {
    const auto machine = make_host_target(build.link.level);
    auto module = join_objects(build.link, Side::host, build.host->getContext(), Purpose::image);
    module->setTargetTriple(build.host->getTargetTriple());
    module->setDataLayout(build.host->getDataLayout());
    module->setPICLevel(PICLevel::BigPIC);
    bounds::insert_checks(build.link, *module, Side::host);
    ImageBuilder(build.link, *module, *machine, options_).build(build);
    if (build.kernels) build.host = std::move(module);
  }

  std::string describe(const format::Variant &variant, const format::Module &module,
                       const format::Record &) const override {
    return (variant.symbol.empty() ? "" : "OpenCL C that calls ") + module.machine + " machine code";
  }

private:
  VectorizeOptions options_;
};

} // namespace

std::shared_ptr<Target> create() { return std::make_shared<NativeTarget>(); }

} // namespace oclcc::native
