// The portable image: OpenCL C 1.2, which every driver accepts.
#include "targets/portable/portable.hpp"
#include "targets/portable/guards.hpp"
#include "targets/portable/printer.hpp"

namespace oclcc::portable {
namespace {

/// OpenCL C has no atomics on floating point, and few on 64 bits without a second extension.
void expand_missing_atomics(Module &module) {
  using Op = AtomicRMWInst::BinOp;
  for (AtomicRMWInst *update : all_of_kind<AtomicRMWInst>(module)) {
    const bool basic = is_contained({Op::Add, Op::Sub, Op::Xchg}, update->getOperation());
    const bool extended =
        is_contained({Op::And, Op::Or, Op::Xor, Op::Min, Op::Max, Op::UMin, Op::UMax}, update->getOperation());
    if (!(update->getType()->isIntegerTy(32) && (basic || extended)) && !(update->getType()->isIntegerTy(64) && basic))
      expand_to_compare_and_swap(*update);
  }
}

void lower_to_opencl(Module &module) {
  expand_constant_expressions(module);
  lower_integer_intrinsics(module);
  expand_missing_atomics(module);
  split_accesses(module);
  make_reducible(module);
  lower_wide_division(module);
  lower_integer_intrinsics(module);
  lower_wide_integers(module);
  run_passes(module, "function(dce)");
  verify(module, "the lowering to OpenCL C");
  infer_address_spaces(module);
  lower_flat_accesses(module);
  run_passes(module, "function(dce)");
  verify(module, "inferring address spaces");
}

class ProgramBuilder {
public:
  ProgramBuilder(Link &link, const device::Code &code, Module &module) : link_(link), code_(code), module_(module) {}

  /// A driver refuses a whole program for one missing extension or one exceeded limit, so C entries are grouped by what
  /// they need, and by their options.
  void build() {
    std::map<std::tuple<std::vector<std::string>, bool, std::optional<size_t>>, std::vector<size_t>> groups;
    for (const auto &[position, entry] : enumerate(link_.kernels)) {
      if (!variant(position).lost.empty() || entry.object->is_opencl()) continue;
      const SmallVector<Function *> roots = code_.roots_in(module_, position);
      device::describe_entry(variant(position), link_.manifest.kernels[position], roots);
      const auto alone = format::may_exceed_limits(variant(position)) ? std::optional(position) : std::nullopt;
      groups[{extensions_of(roots), code_.fast_math[position], alone}].push_back(position);
    }
    for (const auto &[needs, kernels] : groups) attempt(kernels, [&, &kernels = kernels] { add_entries(kernels); });
    for (const auto &[position, tilings] : enumerate(code_.tilings))
      if (tilings.module && variant(position).lost.empty())
        attempt(position, [&, position = position] { add_tilings(position); });
    TextBridge bridge(code_, module_);
    for (const auto &[file, kernels] : kernels_by_file(link_, image))
      attempt(kernels, [&, &kernels = kernels] { add_file_programs(link_, kernels, bridge); });
  }

private:
  format::Variant &variant(size_t kernel) { return link_.variant(kernel, image); }

  void attempt(ArrayRef<size_t> kernels, function_ref<void()> add) {
    try {
      add();
    } catch (const Unprintable &problem) {
      for (const size_t kernel : kernels)
        link_.lose(kernel, image,
                   link_.manifest.kernels[kernel].location.text(true) +
                       ": oclcc cannot write this operation in OpenCL C: " + problem.what());
    }
  }

  void add_entries(ArrayRef<size_t> kernels) {
    Spelling spelling;
    SmallVector<Function *> all;
    for (const size_t kernel : kernels) {
      const SmallVector<Function *> roots = code_.roots_in(module_, kernel);
      append_range(all, roots);
      variant(kernel).slot = link_.manifest.programs.size();
      describe_needs(variant(kernel), roots, code_.double_reasons[kernel]);
      variant(kernel).symbol = spelling.global(*roots[0]);
      if (Function *copy = tune::specialized_copy(*roots[0])) {
        const format::Kernel &entry = link_.manifest.kernels[kernel];
        for (Function *function : {roots[0], copy})
          skip_guard_in_whole_groups(*function, entry.parameters.size() - entry.index_count());
        variant(kernel).fast_symbol = spelling.global(*all.emplace_back(copy));
      }
      if (roots.size() > 1) variant(kernel).finish_symbol = spelling.global(*roots[1]);
    }
    add_program(all, spelling, kernels[0]);
  }

  void add_tilings(size_t kernel) {
    const auto module = CloneModule(*code_.tilings[kernel].module);
    lower_to_opencl(*module);
    tile::widen_accesses(*module);
    Spelling spelling;
    SmallVector<Function *> roots;
    device::describe_tilings(link_, variant(kernel), code_.tilings[kernel], [&](const format::Tiling &tiling) {
      return spelling.global(*roots.emplace_back(module->getFunction(tiling.symbol)));
    });
    add_program(roots, spelling, kernel);
  }

  void add_program(const SmallVector<Function *> &roots, Spelling &spelling, size_t kernel) {
    format::Program program;
    program.image = image;
    program.blob = link_.add_blob(start_program(program, roots, spelling));
    if (code_.fast_math[kernel]) {
      program.options = "-cl-fast-relaxed-math";
      program.exact_division = false;
    }
    link_.manifest.programs.push_back(program);
  }

  Link &link_;
  const device::Code &code_;
  Module &module_;
};

class PortableTarget : public Target {
public:
  PortableTarget() : Target({image, Side::neutral, "opencl-c"}) {}

  void build(Build &build) override {
    const auto module = CloneModule(*build.device->module);
    if (build.link.level != 0) tune::join_loop_exits(*module);
    lower_to_opencl(*module);
    ProgramBuilder(build.link, *build.device, *module).build();
    note_denormals(build.link, *build.device);
  }

  std::string describe(const format::Variant &variant, const format::Module &module,
                       const format::Record &record) const override {
    return std::to_string(record.blobs[module.programs[variant.slot].blob].size()) + " bytes of OpenCL C";
  }
};

} // namespace

std::shared_ptr<Target> create() { return std::make_shared<PortableTarget>(); }

} // namespace oclcc::portable
