#include "driver/commands.hpp"

#include "driver/inputs.hpp"
#include "frontend/fortran/fortran.hpp"
#include "link/elf.hpp"
#include "link/entries.hpp"
#include "link/names.hpp"
#include "stubs/stubs.hpp"
#include "support/host.hpp"
#include "support/lookups.hpp"
#include "support/system.hpp"

namespace oclcc {
namespace {

std::string with_extension(StringRef path, StringRef extension) {
  SmallString<128> changed(path);
  sys::path::replace_extension(changed, extension);
  return changed.str().str();
}

void refuse_overwriting(const Options &options, const std::string &output) {
  for (const std::string &input : options.inputs)
    if (sys::fs::equivalent(input, output)) fail("the output " + in_quotes(output) + " is also an input");
}

void add_depfile(Outputs &outputs, const Options &options, const std::string &output, const Dependencies &files) {
  const DepfileOptions &depfile = options.depfile;
  if (!depfile.wanted) return;
  const std::string path = depfile.path.empty() ? with_extension(output, ".d") : depfile.path;
  refuse_overwriting(options, path);
  outputs.add(path, depfile_text(options, output, files));
}

void commit(Outputs &outputs, const Options &options) {
  if (!options.lookups_path.empty()) {
    refuse_overwriting(options, options.lookups_path);
    outputs.add(options.lookups_path, lookups_text());
  }
  outputs.commit();
}

/// --entry and --export stay with the object that defines the name. Other files may get the same options.
void mark_named_symbols(format::Unit &unit, const Options &options) {
  if (unit.language == format::Language::opencl) return;
  for (format::Function &function : unit.functions)
    for (const EntryOption &entry : options.entries)
      if (is_called(function, entry.name) && format::is_definition(function.linkage))
        make_entry(function, entry.indices);
  for (format::Variable &variable : unit.variables)
    for (const std::string &name : options.exports)
      variable.exported |= is_called(variable, name) && format::is_definition(variable.linkage);
}

/// The output's stem, as an identifier.
std::string module_name(StringRef output) {
  std::string name = sys::path::filename(output).split('.').first.str();
  for (char &c : name)
    if (!isAlnum(c)) c = '_';
  return name.empty() || isDigit(name[0]) ? "module_" + name : name;
}

/// One link, from the command line's files to the module's host code.
struct LinkJob {
  LinkJob(CommandLine given, const std::string &name) : options(std::move(given)), link(options) {
    std::vector<Input> inputs;
    find_libraries(options);
    for (const std::string &path : options.inputs)
      if (language_of(path)) {
        inputs.push_back({{compile(path, options, dependencies)}});
      } else {
        check_is_compiled(path, true);
        add_compiled_file(path, dependencies);
        inputs.push_back(read_input(path));
      }
    fortran::expose_names(inputs, options);
    use_linker_names(inputs, options);
    resolve_symbols(link, std::move(inputs));
    module = build_module(link, options.targets, context, name);
  }

  CommandLine options;
  Link link;
  Dependencies dependencies;
  LLVMContext context;
  std::unique_ptr<Module> module;
};

} // namespace

int compile_command(const CommandLine &options) {
  if (options.inputs.size() > 1 && !options.output.empty()) fail("-o with -c takes one input file");
  Outputs outputs;
  for (const std::string &path : options.inputs) {
    const std::string output =
        options.output.empty() ? with_extension(sys::path::filename(path), ".o") : options.output;
    refuse_overwriting(options, output);
    Dependencies dependencies;
    Object object = compile(path, options, dependencies);
    mark_named_symbols(object.unit, options);
    outputs.add(output, unit_file(object));
    add_depfile(outputs, options, output, dependencies);
  }
  commit(outputs, options);
  return 0;
}

int link_command(const CommandLine &options) {
  if (options.output.empty()) fail("a link needs -o, whose stem names the module, as in '-o kernels.o'");
  for (const std::string &output : {options.output, options.header, options.c_header, options.fortran_module})
    refuse_overwriting(options, output);
  LinkJob job(options, module_name(options.output));
  Outputs outputs;
  outputs.add(options.output, module_file(*job.module, job.link));
  if (!options.header.empty()) outputs.add(options.header, cxx_header(job.link.manifest));
  if (!options.c_header.empty()) outputs.add(options.c_header, c_header(job.link.manifest));
  if (!options.fortran_module.empty()) {
    std::vector<Omission> omissions;
    outputs.add(options.fortran_module, fortran_module(job.link.manifest, omissions));
    for (const Omission &omission : omissions) warn(omission.location, omission.reason);
  }
  add_depfile(outputs, options, options.output, job.dependencies);
  commit(outputs, options);
  return 0;
}

int emit_command(const CommandLine &options) {
  refuse_overwriting(options, options.output);
  std::string text;
  if (options.source_names.empty()) {
    const LinkJob job(options, module_name(options.inputs.front()));
    raw_string_ostream out(text);
    if (options.wants(Side::host)) job.module->print(out, nullptr);
    for (const format::Program &program : job.link.manifest.programs) text += job.link.blobs[program.blob];
  } else {
    text = expand_headers(options);
  }
  Outputs outputs;
  outputs.add(options.output.empty() ? "-" : options.output, text);
  commit(outputs, options);
  return 0;
}

int scan_command(const CommandLine &options) {
  Options scanning = options;
  if (options.action != Action::compile) find_libraries(scanning);
  Dependencies dependencies;
  for (const std::string &path : scanning.inputs)
    if (language_of(path))
      scan(path, scanning);
    else if (sys::path::extension(path) != ".o") // so that a change to an object needs no new scan
      add_compiled_file(path, dependencies);
  return 0;
}

int run_command(const CommandLine &options) {
  const char *runner = is_cross_compiling() ? getenv("OCLKIT_RUNNER") : nullptr;
  if (is_cross_compiling() && !runner)
    fail("--run with another --target needs OCLKIT_RUNNER, a program that starts that machine's oclkit-run");
  CommandLine linking = options;
  linking.shared = true;
  linking.inputs.push_back(host_library("start.o"));
  LinkJob job(linking, module_name(options.inputs.front()));
  const Scratch scratch;
  write_file(scratch.path("program.so"), module_file(*job.module, job.link));
  // Drivers bring their own LLVM, so the program runs in another process.
  std::vector<std::string> command{runner ? runner : resource("oclkit-run"), scratch.path("program.so")};
  if (StringRef(options.sanitize).contains("address")) {
    setenv("LD_PRELOAD", StringRef(run_tool({"cc", "-print-file-name=libasan.so"})).rtrim().str().c_str(), 1);
    setenv("ASAN_OPTIONS", "detect_leaks=0", 0);
  }
  return run_program(command);
}

} // namespace oclcc
