// The portable image: OpenCL C 1.2, which every driver accepts.
#include "backends/device/device.hpp"
#include "backends/portable/guards.hpp"
#include "backends/portable/printer.hpp"
#include "backends/portable/text.hpp"
#include "link/join.hpp"
#include "link/reach.hpp"
#include "support/target.hpp"

namespace oclcc {
namespace {

using format::Image;
using portable::Spelling;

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

void lower(Module &module) {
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
}

std::string call_shim(const device::Shim &shim, const Function &function, Spelling &spelling) {
  const format::Function &declaration = *shim.declaration;
  const bool has_result = declaration.result.kind != format::TypeKind::void_;
  const bool by_address = has_result && function.getReturnType()->isVoidTy();
  SmallVector<std::string> arguments(by_address ? 1 : 0, "(__private uchar *)&result");
  for (const auto &[position, parameter] : enumerate(declaration.parameters)) {
    Type *type = function.getArg(arguments.size())->getType();
    const std::string cast =
        type->isPointerTy() ? "(" + spelling.type(type) + (parameter.is_pointer() ? ")" : ")&") : "";
    arguments.push_back(cast + "a" + std::to_string(position));
  }
  if (function.hasFnAttribute(root::state)) arguments.emplace_back("oclkit_state");
  const std::string call = spelling.global(function) + "(" + join(arguments, ", ") + ");\n";
  if (by_address) return "  " + declaration.result_spelling + " result;\n  " + call + "  return result;\n";
  return has_result ? "  return (" + declaration.result_spelling + ")" + call : "  " + call;
}

bool has_floating_point(ArrayRef<Function *> roots) {
  const auto is_real = [](const Value *value) { return value->getType()->isFPOrFPVectorTy(); };
  return any_of(Reach(roots).functions(), [&](Function *function) {
    return any_of(instructions(*function), [&](const Instruction &instruction) {
      return is_real(&instruction) || any_of(instruction.operand_values(), is_real);
    });
  });
}

class Builder {
public:
  Builder(Link &link, const device::Code &code, Module &module) : link_(link), code_(code), module_(module) {}

  /// A driver refuses a whole program for one missing extension, so C entries are grouped by what they need.
  /// Each .cl file is a program too. Kernels that need other options go into other programs.
  void build() {
    MapVector<std::pair<const Object *, std::string>, std::vector<size_t>,
              std::map<std::pair<const Object *, std::string>, unsigned>>
        files;
    std::map<std::pair<std::vector<std::string>, bool>, std::vector<size_t>> groups;
    for (const auto &[position, entry] : enumerate(link_.kernels)) {
      if (!variant(position).lost.empty()) continue;
      const SmallVector<Function *> roots = code_.roots_in(module_, position);
      if (entry.object->unit.language == format::Language::opencl)
        files[{entry.object, portable::options_for(entry, code_.wrappers, has_floating_point(roots))}].push_back(
            position);
      else
        groups[{portable::extensions_of(roots), code_.fast_math[position]}].push_back(position);
    }
    for (const auto &[needs, kernels] : groups) attempt(kernels, [&, &kernels = kernels] { add_entries(kernels); });
    for (const auto &[file, kernels] : files)
      attempt(kernels, [&, &file = file, &kernels = kernels] { add_file(*file.first, file.second, kernels); });
    device::describe_state(link_, Image::portable, code_);
  }

private:
  format::Variant &variant(size_t kernel) { return link_.variant(kernel, Image::portable); }

  void attempt(ArrayRef<size_t> kernels, function_ref<void()> add) {
    try {
      add();
    } catch (const portable::Unprintable &problem) {
      for (const size_t kernel : kernels)
        link_.lose(kernel, Image::portable,
                   link_.manifest.kernels[kernel].location.text(true) +
                       ": oclcc cannot write this operation in OpenCL C: " + problem.what());
    }
  }

  /// Prints generated code, with the init kernel if it is needed, and notes in each kernel what the program needs.
  std::string start_program(format::Program &program, SmallVector<Function *> roots, Spelling &spelling,
                            ArrayRef<size_t> kernels) {
    Function *init = module_.getFunction(init_kernel);
    if (init && any_of(roots, [](const Function *function) { return function->hasFnAttribute(root::state); })) {
      roots.push_back(init);
      program.init_symbol = spelling.global(*init);
    }
    program.exact_division = !roots.empty();
    const std::vector<std::string> needs = portable::extensions_of(roots);
    for (const size_t kernel : kernels) {
      variant(kernel).slot = link_.manifest.programs.size();
      variant(kernel).needs = needs;
      if (is_contained(needs, "cl_khr_fp64") && !code_.double_reasons[kernel].empty())
        variant(kernel).need_reasons = {code_.double_reasons[kernel]};
    }
    return roots.empty() ? ""
                         : "// Generated by oclcc from the C of the module '" + link_.manifest.name + "'.\n" +
                               portable::print_program(roots, spelling);
  }

  void add_entries(ArrayRef<size_t> kernels) {
    Spelling spelling;
    SmallVector<Function *> all;
    for (const size_t kernel : kernels) {
      const SmallVector<Function *> roots = code_.roots_in(module_, kernel);
      append_range(all, roots);
      device::describe_entry(variant(kernel), link_.manifest.kernels[kernel], roots);
      variant(kernel).symbol = spelling.global(*roots[0]);
      if (Function *twin = module_.getFunction(device::twin_name(code_.roots[kernel][0]))) {
        const format::Kernel &entry = link_.manifest.kernels[kernel];
        for (Function *function : {roots[0], twin})
          portable::skip_guard_in_whole_groups(*function, entry.parameters.size() - entry.index_count());
        variant(kernel).fast_symbol = spelling.global(*all.emplace_back(twin));
      }
      if (roots.size() > 1) variant(kernel).finish_symbol = spelling.global(*roots[1]);
    }
    format::Program program;
    program.blob = link_.add_blob(start_program(program, all, spelling, kernels));
    if (code_.fast_math[kernels[0]]) {
      program.options = "-cl-fast-relaxed-math";
      program.exact_division = false;
    }
    link_.manifest.programs.push_back(program);
  }

  void add_file(const Object &object, const std::string &options, ArrayRef<size_t> kernels) {
    const SetVector<const Object *> files = code_.wrappers.files_of(object);
    SmallVector<Function *> shims;
    for (const device::Shim &shim : code_.wrappers.shims())
      if (files.contains(shim.caller)) shims.push_back(module_.getFunction(shim.name));
    Spelling spelling;
    format::Program program;
    program.options = options;
    std::string text = start_program(program, shims, spelling, kernels);
    if (!text.empty()) text += "#pragma OPENCL FP_CONTRACT ON\n";
    const portable::Binding binding{
        "__global uchar *oclkit_state", "oclkit_state",
        [&](const device::Shim &shim) { return module_.getFunction(shim.name)->hasFnAttribute(root::state); },
        [&](const device::Shim &shim) { return call_shim(shim, *module_.getFunction(shim.name), spelling); }};
    program.blob = link_.add_blob(text + portable::join_opencl(object, code_.wrappers, binding));
    link_.manifest.programs.push_back(program);
    for (const size_t kernel : kernels) describe_wrapper(kernel, files.getArrayRef());
  }

  void describe_wrapper(size_t kernel, ArrayRef<const Object *> files) {
    format::Variant &wrapper = variant(kernel);
    const SmallVector<Function *> roots = code_.roots_in(module_, kernel);
    const auto any_has = [&](const char *attribute) {
      return any_of(roots, [&](const Function *function) { return function->hasFnAttribute(attribute); });
    };
    wrapper.symbol = link_.manifest.kernels[kernel].name;
    if (any_has(root::state)) wrapper.hidden = {format::Hidden::state};
    wrapper.reports = any_has(root::reports);
    wrapper.private_size = device::private_size(roots);
    for (const Object *file : files)
      if (file->unit.uses_double.line != 0 && !is_contained(wrapper.needs, "cl_khr_fp64")) {
        wrapper.needs.insert(wrapper.needs.begin(), "cl_khr_fp64");
        wrapper.need_reasons = {file->unit.uses_double.text(true) + ": 'double' is used here"};
      }
  }

  Link &link_;
  const device::Code &code_;
  Module &module_;
};

} // namespace

void build_portable(Link &link, const device::Code &code, Module &module) {
  if (link.level != 0) device::join_loop_exits(module);
  lower(module);
  verify(module, "inferring address spaces");
  Builder(link, code, module).build();
}

} // namespace oclcc
