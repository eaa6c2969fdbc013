// A Fortran file is lowered by flang twice, as C is by clang: for the host, and for the neutral target.
#include "frontend/fortran/fortran.hpp"
#include "frontend/fortran/sentinels.hpp"
#include "frontend/fortran/steps.hpp"
#include "support/ir.hpp"

namespace oclcc::fortran {
namespace {

/// The link does this again, with the other files, but errors that show now should not wait for it.
void check_kernels(const Module &module, ArrayRef<format::Function> entries) {
  Errors errors;
  for (const format::Function &entry : entries) {
    format::Kernel kernel;
    kernel.name = entry.name;
    kernel.location = entry.location;
    if (entry.kernel) find_misuses(Reach(module.getFunction(entry.thunk)), kernel, errors);
  }
  errors.fail_if_any();
}

} // namespace

void compile(Object &object, const Options &options, Dependencies &dependencies) {
  format::Unit &unit = object.unit;
  Flang flang(unit.source, options);
  Sentinels sentinels(flang, options);
  const Source source = flang.analyse();
  const std::vector<Directive> directives = read_directives(flang, source);
  sentinels.add_markers(source);
  for (const SourceFile &file : drop_begin(source.files)) dependencies.insert(file.path);
  dependencies.insert(source.module_files.begin(), source.module_files.end());
  const bool optimizes = options.level > 0 && (!options.debug || options.level_given);

  for (const Side side : {Side::host, Side::neutral}) {
    if (!options.wants(side)) continue;
    const bool is_first = unit.host_ir < 0;
    LLVMContext context;
    std::string messages;
    std::unique_ptr<Module> module = flang.lower(side, context, messages);
    if (!module && is_first && sentinels.drop_misplaced()) module = flang.lower(side, context, messages);
    if (!module && is_first) throw Failure(messages);
    if (!module) {
      const SmallVector<StringRef> lines = to_vector(split(messages, '\n'));
      const auto *specific = find_if(lines, [](StringRef line) { return line.contains(": error: "); });
      unit.neutral_error = specific != lines.end() ? *specific : StringRef(messages).split('\n').first;
      continue;
    }
    if (is_first) flang.write_modules();
    tidy(*module, side, flang.wraps());
    const auto reductions = find_reductions(*module, source, directives);
    sentinels.apply(*module, [&](const Argument &argument) { return reductions.contains(&argument); });
    match_gfortran(*module);
    expand_derived_types(*module);
    forbid_host_variables(*module, source);
    const std::vector<format::Function> entries = add_entries(*module, source, directives);
    remove_dead_code(*module);
    if (is_first) {
      unit.functions = entries;
      describe_symbols(unit, *module, source, directives);
    }
    inline_library(*module, side, optimizes, source.declares_malloc);
    forbid_missing_routines(*module);
    verify(*module, "the Fortran front end");
    if (is_first || !optimizes) check_kernels(*module, entries);
    // Not before now: the link must see these calls to check them.
    for (const format::Function &entry : entries)
      for (CallInst *call : all_of_kind<CallInst>(*module->getFunction(entry.thunk)))
        if (optimizes) call->addFnAttr(Attribute::AlwaysInline);
    drop_hidden_lengths(*module, source);
    (side == Side::host ? unit.host_ir : unit.neutral_ir) = object.add_blob(finish_ir(*module, side, options));
  }
}

void compile_regions(Object &object, const std::string &path, const Options &options,
                     function_ref<void(Module &)> finish) {
  Flang flang(path, options);
  Sentinels sentinels(flang, options);
  const Source source = flang.analyse();
  sentinels.add_markers(source);
  LLVMContext context;
  std::string messages;
  const std::unique_ptr<Module> module = flang.lower(Side::host, context, messages);
  if (!module) throw Failure(messages);
  tidy(*module, Side::host, flang.wraps());
  sentinels.apply(*module, [](const Argument &) { return false; });
  match_gfortran(*module);
  expand_derived_types(*module);
  finish(*module);
  remove_dead_code(*module);
  describe_symbols(object.unit, *module, source, {});
  inline_library(*module, Side::host, true, source.declares_malloc);
  forbid_missing_routines(*module);
  verify(*module, "the Fortran front end");
  object.unit.host_ir = object.add_blob(finish_ir(*module, Side::host, options));
}

} // namespace oclcc::fortran
