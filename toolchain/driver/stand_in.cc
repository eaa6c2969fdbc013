// clang compiles the host's code, and ld links it. Each object carries its device code in a section, so a first link
// shows which members of archives belong to the program. A second adds the module that is made of those.
#include "driver/stand_in.hpp"

#include "driver/inputs.hpp"
#include "driver/options.hpp"
#include "link/elf.hpp"
#include "offload/offload.hpp"
#include "support/host.hpp"
#include "support/system.hpp"

#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/Object/ELFObjectFile.h>

namespace oclcc {
namespace {

using Words = std::vector<std::string>;

std::string renamed(StringRef path, StringRef extension) {
  SmallString<128> changed(path);
  sys::path::replace_extension(changed, extension);
  return changed.str().str();
}

void write_bitcode(const Module &module, const std::string &path) {
  std::string bytes;
  raw_string_ostream out(bytes);
  WriteBitcodeToFile(module, out);
  write_file(path, bytes);
}

class StandIn {
public:
  StandIn(ArrayRef<const char *> words, format::Language compiler)
      : given_(words, compiler), is_cxx_(compiler == format::Language::cxx),
        is_fortran_(compiler == format::Language::fortran) {
    options_ = parse_options(map_to_vector(given_.own_flags, std::mem_fn(&std::string::c_str)));
    options_.is_for_regions = true;
    set_warnings(options_.warnings);
  }

  int run() {
    if (given_.has_openacc && !is_fortran_)
      fail("OpenACC is not supported in C or C++; use OpenMP's 'target' directives, with -fopenmp");
    const bool makes_objects = given_.stage == "-c" || given_.stage == "-S";
    // Any Fortran file may have a module that another's regions use.
    const bool may_have_regions = given_.has_openmp || is_fortran_;
    if (!given_.has_inputs || (!given_.stage.empty() && !(makes_objects && may_have_regions)))
      return pass_on(given_.words);
    std::vector<StandInArguments::Word> rest;
    for (StandInArguments::Word word : given_.words) {
      if (word.kind == word.source && may_have_regions) {
        const std::string own = renamed(sys::path::filename(word.text), given_.stage == "-S" ? ".s" : ".o");
        const std::string object = !makes_objects          ? scratch_.path(Twine(rest.size()) + own)
                                   : given_.output.empty() ? own
                                                           : given_.output;
        if (makes_objects && !given_.output.empty() && ++outputs_ > 1) fail("-o with -c takes one input file");
        const Words dependencies = dependency_flags(given_.output.empty() ? own : given_.output);
        is_fortran_ ? compile_fortran(given_, options_, word.text, object, dependencies)
                    : compile(word, object, dependencies);
        if (makes_objects) continue;
        word = {word.link_only, object, "none"};
      }
      rest.push_back(word);
    }
    const auto is_input = [](const StandInArguments::Word &word) { return !word.language.empty(); };
    if (makes_objects) return any_of(rest, is_input) ? pass_on(rest) : 0;
    return given_.is_relocatable ? pass_on(rest) : link(rest);
  }

private:
  Words clang() const {
    Words command{
        OCLCC_CLANG, "-Qunused-arguments", "-Wno-unknown-warning-option", "-Wno-ignored-optimization-argument",
        "-isystem",  resource("offload")};
    if (is_cxx_) command.insert(command.begin() + 1, "--driver-mode=g++");
    // gcc 12 only warns of these, and the code that people bring was written for it.
    for (const char *name :
         {"implicit-function-declaration", "implicit-int", "int-conversion", "incompatible-function-pointer-types"})
      command.push_back(std::string("-Wno-error=") + name);
    append_range(command, std::array{"-Wno-vla-cxx-extension", "-Wno-pass-failed", "-ffp-contract=off"});
    // Given to the driver, -fopenmp would also link a libomp of clang's own version.
    if (given_.has_openmp) append_range(command, std::array{"-Xclang", "-fopenmp", "-pthread"});
    for (const std::string &option : given_.options())
      if (given_.has_openmp && StringRef(option).starts_with("-fopenmp-version="))
        append_range(command, Words{"-Xclang", option});
    return command;
  }

  Words command_for(ArrayRef<StandInArguments::Word> words) const {
    Words command = is_fortran_ ? gfortran(given_, given_.stage.empty()) : clang();
    for (const StandInArguments::Word &word : words) {
      const bool has_language = !word.language.empty() && word.language != "none";
      append_range(command, has_language ? Words{"-x", word.language, word.text, "-x", "none"} : Words{word.text});
    }
    if (command.back() == "none") command.resize(command.size() - 2);
    append_range(command, given_.dependency_flags);
    if (!given_.output.empty()) append_range(command, Words{"-o", given_.output});
    return command;
  }

  int pass_on(ArrayRef<StandInArguments::Word> words) const {
    Words command = command_for(words);
    if (given_.stage == "-c" || given_.stage == "-S") command.push_back(given_.stage);
    return run_program(command);
  }

  static void require(const Words &command) {
    if (run_program(command) != 0) throw Failure("");
  }

  /// `named` is the file after which a dependency file is named.
  Words dependency_flags(const std::string &named) const {
    Words flags = given_.dependency_flags;
    const auto has = [&](StringRef flag) {
      return any_of(given_.dependency_flags, [&](StringRef word) { return word.starts_with(flag); });
    };
    if ((has("-MD") || has("-MMD")) && !has("-MF")) append_range(flags, Words{"-MF", renamed(named, ".d")});
    if (!given_.dependency_flags.empty() && !has("-MT") && !has("-MQ")) append_range(flags, Words{"-MQ", named});
    return flags;
  }

  void compile(const StandInArguments::Word &source, const std::string &object, const Words &dependencies) {
    std::string path = source.text;
    if (path == "-")
      write_file(path = scratch_.path("stdin"),
                 value_or_fail(errorOrToExpected(MemoryBuffer::getSTDIN()), "cannot read the input")->getBuffer());
    const std::string bitcode = scratch_.path("host.bc");
    Words first = clang();
    append_range(first, given_.options());
    append_range(first, dependencies);
    // Only with lines does clang tell the runtime where a construct is.
    if (!given_.has_debug_information) first.emplace_back("-gline-tables-only");
    append_range(first, Words{"-Xclang", "-fopenmp-targets=" + host().str(), "-Xclang", "-disable-llvm-passes",
                              "-fno-lto", "-c", "-emit-llvm", "-o", object, "-x", source.language});
    erase_if(first, [](StringRef word) { return word == OCLCC_CLANG || word.ltrim('-').starts_with("save-temps"); });
    LLVMContext context;
    const std::unique_ptr<Module> host = compile_for_host(path, first, context);
    write_bitcode(*host, bitcode);

    Object device;
    device.unit.source = path;
    device.unit.producer = producer();
    device.unit.machine = oclcc::host().getArchName().str();
    device.unit.language = source.language == "c" ? format::Language::c : format::Language::cxx;
    device.unit.contracts = options_.contract != "off";
    device.unit.fast_math = options_.fast_math;
    compile_regions(device, options_, given_.device_flags, bitcode);

    if (!given_.has_debug_information) StripDebugInfo(*host);
    if (offload::adopt_regions(*host, device)) host->appendModuleInlineAsm(section_with(device.record()));
    write_bitcode(*host, bitcode);
    Words second = clang();
    append_range(second, given_.options());
    append_range(second, Words{"-fno-lto", given_.stage == "-S" ? "-S" : "-c", "-o", object, "-x", "ir", bitcode});
    require(second);
  }

  /// Our routines come before libomp's, and libomp before any libgomp that a library brings.
  Words libraries() const {
    return {
        "-x",
        "none",
        resource("libOclOffload.a"),
        resource("../libOclWrapper.a"),
        "-Wl,--exclude-libs,libOclWrapper.a",
        "-Wl,--export-dynamic-symbol=__tgt_*,--export-dynamic-symbol=omp_*,--export-dynamic-symbol=__oclkit_offload_*",
        "-Wl,--export-dynamic-symbol=oclkit_*_",
        given_.has_openmp || given_.has_openacc || given_.names_openmp_library ? "-Wl,--push-state,--no-as-needed"
                                                                               : "-Wl,--push-state,--as-needed",
        "-l:libomp.so.5",
        "-Wl,--as-needed",
        "-lOpenCL",
        "-latomic",
        "-lstdc++",
        "-lm",
        "-Wl,--pop-state"};
  }

  /// The device objects in a linked file.
  static std::vector<Object> inspect(const std::string &path) {
    const std::string bytes = sys::fs::is_regular_file(path) ? read_file(path) : "";
    const auto file = expectedToOptional(object::ObjectFile::createELFObjectFile({bytes, path}));
    if (!file) return {};
    for (const object::SymbolRef &symbol : cast<object::ELFObjectFileBase>(**file).getDynamicSymbolIterators())
      if (const StringRef name = expectedToOptional(symbol.getName()).value_or("");
          name.starts_with("GOMP_target") || name.starts_with("GOACC_"))
        fail("an object calls " + in_quotes(name) +
             ", so gcc has compiled its regions, which would run on the host; compile its source with oclkit-cc, "
             "oclkit-c++ or oclkit-fc");
    std::vector<Object> objects;
    for (const object::SectionRef &section : (*file)->sections())
      if (expectedToOptional(section.getName()) == offload::section)
        for (const format::Record &record :
             format::find_records(value_or_fail(section.getContents(), "cannot read " + in_quotes(path))))
          objects.push_back({format::read_unit(record), {record.blobs.begin(), record.blobs.end()}});
    return objects;
  }

  Words link_for_devices(const std::vector<Object> &objects) {
    const offload::Program program(objects, options_);
    if (!program.has_entries()) return {};
    options_.shares_memory = program.shares_memory();
    Link link(options_);
    resolve_symbols(link, {Input{{program.object()}}});
    LLVMContext context;
    const auto module = build_module(link, options_.targets, context, "regions");
    write_file(scratch_.path("module.o"), module_file(*module, link));
    write_file(scratch_.path("table.o"), program.table(link));
    return {scratch_.path("module.o"), scratch_.path("table.o")};
  }

  int link(ArrayRef<StandInArguments::Word> words) {
    const auto command = [&](const Words &more) {
      Words all = command_for(words);
      append_range(all, more);
      append_range(all, libraries());
      return all;
    };
    if (const int status = run_program(command({})); status != 0) return status;
    const std::string output = given_.output.empty() ? "a.out" : given_.output;
    try {
      const std::vector<Object> objects = inspect(output);
      if (objects.empty()) return 0;
      Words added = link_for_devices(objects);
      // A library's copy of the runtime may be the one that the whole process uses.
      added.insert(added.begin(), {"-x", "none", "-Wl,-z,nodelete"});
      if (any_of(objects, [](const Object &one) { return one.unit.language == format::Language::fortran; }))
        added.emplace_back("-Wl,--wrap=free,--wrap=realloc");
      require(command(added));
      run_tool({"objcopy", std::string("--remove-section=") + offload::section, output});
    } catch (...) {
      std::remove(output.c_str());
      throw;
    }
    return 0;
  }

  const StandInArguments given_;
  const bool is_cxx_, is_fortran_;
  CommandLine options_;
  const Scratch scratch_;
  unsigned outputs_ = 0;
};

} // namespace

std::string section_with(StringRef bytes) {
  std::string text = std::string(".pushsection ") + offload::section + ",\"\",@progbits\n.balign 8\n.ascii \"";
  raw_string_ostream out(text);
  for (const unsigned char byte : bytes) out << '\\' << byte / 64 << byte / 8 % 8 << byte % 8;
  return text + "\"\n.popsection";
}

int stand_in(ArrayRef<const char *> words, format::Language compiler) { return StandIn(words, compiler).run(); }

} // namespace oclcc
