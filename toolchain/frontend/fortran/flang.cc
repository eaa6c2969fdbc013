#include "frontend/fortran/flang.hpp"
#include "support/host.hpp"

#include "format/extensions.hpp"
#include "frontend/directives/pragma.hpp"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Support/Program.h>

namespace oclcc::fortran {
namespace {

/// The starts of gfortran's options that flang cannot be made to follow.
constexpr StringLiteral flags_that_change_results[] = {"-freal-",
                                                       "-finteger-",
                                                       "-finit-",
                                                       "-fno-automatic",
                                                       "-fpack-derived",
                                                       "-fno-align-commons",
                                                       "-fshort-enums",
                                                       "-ff2c",
                                                       "-fno-sign-zero",
                                                       "-fno-pad-source",
                                                       "-fmodule-private",
                                                       "-fcx-limited-range",
                                                       "-fno-cx-fortran-rules",
                                                       "-fdec-char-conversions"};

std::string path_from(StringRef directory, StringRef path) {
  SmallString<128> full(sys::path::is_absolute(path) ? "" : directory);
  sys::path::append(full, path);
  return full.str().str();
}

/// It must be our LLVM's flang: the names of its run-time routines, and its bitcode, change with the version.
std::string find_flang(StringRef source) {
  const std::string version = std::to_string(LLVM_VERSION_MAJOR);
  const std::string name = LLVM_VERSION_MAJOR < 22 ? "flang-new" : "flang";
  const char *chosen = getenv("OCLKIT_FLANG");
  const std::string wanted = chosen && *chosen ? chosen : (sys::path::parent_path(OCLCC_CLANG) + "/" + name).str();
  const auto found = sys::findProgramByName(wanted);
  if (!found || !sys::fs::can_execute(*found))
    fail("compiling " + in_quotes(source) + " needs flang " + version + ", and there is no " + in_quotes(wanted) +
         "; install the package flang-" + version + ", or set OCLKIT_FLANG to its path");
  return *found;
}

std::string find_reader(StringRef source) {
  const std::string version = std::to_string(LLVM_VERSION_MAJOR), reader = resource("fortran-reader");
  if (!sys::fs::can_execute(reader))
    fail("compiling " + in_quotes(source) + " needs flang " + version + ", and OclKit was built without it; install " +
         "the packages flang-" + version + (LLVM_VERSION_MAJOR >= 22 ? ", libmlir-" + version + "-dev" : "") +
         " and libflang-" + version + "-dev, and build OclKit again");
  return reader;
}

std::string without(StringRef text, StringRef part) {
  SmallVector<StringRef> pieces;
  text.split(pieces, part);
  return join(pieces, "");
}

} // namespace

std::vector<std::string> read_lines(const std::string &file) {
  const std::string bytes = read_file(file);
  StringRef text = bytes;
  if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff"))
    fail(in_quotes(file) + " is saved as UTF-16; save it as UTF-8");
  if (text.contains('\r') && !text.contains('\n'))
    fail(in_quotes(file) + " ends its lines with CR alone; save it with LF or CRLF");
  text.consume_front("\xef\xbb\xbf");
  std::vector<std::string> lines;
  for (const StringRef line : split(text, '\n')) lines.emplace_back(line);
  return lines;
}

Flang::Flang(const std::string &source, const Options &options) : options_(options) {
  SmallString<128> current;
  if (const std::error_code error = sys::fs::current_path(current)) fail("no working directory: " + error.message());
  directory_ = current.str();
  reader_ = absolute(find_reader(source));
  program_ = absolute(find_flang(source));
  source_ = absolute(source);
  // Not the working directory, as with other compilers: the host's .mod files are there, under the same names.
  module_directory_ = options.module_directory.empty() ? absolute("ocl-modules") : absolute(options.module_directory);
  search_path_ = {module_directory_};

  const StringRef extension = sys::path::extension(source);
  fixed_form_ = format::fortran_form_of(extension) == format::FortranForm::fixed;
  bool macros = extension != extension.lower() || extension == ".fpp";
  std::vector<std::string> defines{"-D__OCLKIT__=1"};
  for (const StringRef flag : options.fortran_flags)
    if (flag == "-cpp" || flag == "-nocpp")
      macros = flag == "-cpp";
    else if (flag == "-ffixed-form" || flag == "-ffree-form")
      fixed_form_ = flag == "-ffixed-form";
    else if (StringRef length = flag; length.consume_front("-ffixed-line-length"))
      flags_.push_back(("-ffixed-line-length=" + length.drop_front()).str());
    else if (flag == "-fopenmp" || flag == "-fopenacc")
      defines.emplace_back(flag == "-fopenmp" ? directives::openmp_macro : directives::openacc_macro);
    else if (!flag.starts_with("-ffree-line-length") && !flag.starts_with("-fd-lines-as-") && flag != "-fopenmp-simd")
      flags_.push_back(flag.str());
  for (const StringRef flag : options.c_flags)
    if (any_of(flags_that_change_results, [&](StringRef start) { return flag.starts_with(start); }))
      fail(flag + " would change the results, and the device's compiler does not have it");
    else if (is_contained({"-fwrapv", "-fno-wrapv", "-fno-strict-overflow"}, flag))
      wraps_ = flag != "-fno-wrapv";
    else if (flag.starts_with("-fcheck") || flag == "-fbounds-check")
      warn({}, source + ": " + flag + " has no effect on a kernel; use -fsanitize=bounds");
    else if (flag.starts_with("-ffpe-trap"))
      warn({}, source + ": " + flag + " has no effect on a kernel; use it with gfortran's build of the file");
  append_range(flags_, std::array{fixed_form_ ? "-ffixed-form" : "-ffree-form", macros ? "-cpp" : "-nocpp"});
  if (macros) append_range(flags_, defines);
  for (size_t i = 0; i + 1 < options.preprocessor_flags.size(); i += 2) {
    const std::string &flag = options.preprocessor_flags[i], &value = options.preprocessor_flags[i + 1];
    if (flag != "-D" && flag != "-U" && flag != "-include")
      search_path_.push_back(absolute(value));
    else if (macros && flag != "-include")
      flags_.push_back(flag + value);
  }
}

std::string Flang::absolute(StringRef path) const { return path_from(directory_, path); }

std::string Flang::shown(StringRef path) const {
  SmallString<128> tidy(absolute(path));
  sys::path::remove_dots(tidy);
  StringRef rest = tidy;
  rest.consume_front(mirror_);
  rest.consume_front(directory_ + "/");
  return rest.str();
}

/// flang looks for modules in its working directory first, so it runs in one that has none of the host compiler's.
Flang::Result Flang::run(std::vector<std::string> command, const std::string &file) const {
  append_range(command, flags_);
  for (const std::string &directory : search_path_) {
    if (!mirror_.empty()) command.push_back("-I" + mirror_ + directory);
    command.push_back("-I" + directory);
  }
  // A substituted text may include a file beside the original that is not known yet.
  for (const std::string &directory : mirrored_directories_) command.push_back("-I" + directory);
  command.push_back(file == source_ ? mirror_ + file : file);
  const std::string output = absolute(scratch_.path("output")), log = absolute(scratch_.path("log"));
  for (const std::string &path : {output, log}) write_file(path, "");
  Result result;
  const int status = run_redirected(command, scratch_.path(""), output, log, result.messages);
  if (status < 0) result.messages = shown(source_) + ": error: flang failed: " + result.messages + "\n";
  const std::string text = mirror_.empty() ? read_file(log) : without(read_file(log), mirror_);
  bool is_noise = false;
  for (const StringRef line : split(StringRef(text).split("PLEASE submit a bug report").first, '\n')) {
    if (!line.starts_with(" ")) is_noise = line.starts_with("BISECT: ") || line.ends_with("cannot be folded on host");
    if (!line.empty() && !is_noise)
      result.messages += (directory_ == "/" ? line.str() : without(line, directory_ + "/")) + "\n";
  }
  result.succeeded = status == 0;
  result.output = read_file(output);
  return result;
}

Flang::Result Flang::run_flang(std::vector<std::string> action, const std::string &file) const {
  action.insert(action.begin(), {program_, "-fc1", "-x", file == source_ ? "f95-cpp-input" : "fir"});
  return run(std::move(action), file);
}

std::pair<Source, std::string> Flang::read(std::vector<std::string> command, const std::string &file) const {
  if (host().isAArch64()) command.insert(command.begin(), "--arm");
  command.insert(command.begin(), reader_);
  const Result result = run(std::move(command), file);
  if (!result.succeeded) throw Failure(result.messages);
  Source source = decode_source(result.output);
  for (SourceFile &each : source.files) {
    // A substituted text has one more line at its start.
    const bool is_substituted = !mirror_.empty() && StringRef(each.path).starts_with(mirror_);
    for (std::uint32_t &line : each.statement_lines) line -= is_substituted;
    for (SentinelLine &sentinel : each.sentinels) sentinel.line -= is_substituted;
    each.path = shown(each.path);
  }
  for (std::string &path : source.module_files) path = shown(path);
  for (DefinedModule &module : source.modules) module.location.file = shown(module.location.file);
  for (Global &global : source.globals)
    global.location.file = shown(global.location.file.empty() ? source_ : global.location.file);
  return {std::move(source), result.messages};
}

void Flang::substitute(const std::map<std::string, std::string> &texts) {
  SmallString<128> mirror(absolute(scratch_.path("mirror")));
  sys::path::remove_dots(mirror);
  mirror_ = mirror.str();
  const auto make_directory = [&](const std::string &directory) {
    if (const std::error_code error = sys::fs::create_directories(mirror_ + directory))
      fail("cannot make " + in_quotes(mirror_ + directory) + ": " + error.message());
  };
  for (const std::string &directory : search_path_) make_directory(directory);
  for (const auto &[file, given] : texts) {
    // No search path leads an #include with an absolute path to the mirror.
    std::string text = given;
    for (const std::string &other : make_first_range(texts))
      for (const char *quote : {"'", "\"", "<"})
        for (size_t at = 0; other != file && (at = text.find(quote + absolute(other), at)) != std::string::npos; ++at)
          if (StringRef(text).take_front(at).rtrim().ends_with_insensitive("include")) text.insert(at + 1, mirror_);
    make_directory(*mirrored_directories_.emplace(sys::path::parent_path(absolute(file))).first);
    write_file(mirror_ + absolute(file), text);
  }
}

std::string Flang::first_line_of(StringRef file) const {
  const std::string path = absolute(file);
  return StringRef(path).find_first_of("\"\\\n") == StringRef::npos ? "#line 1 \"" + path + "\"\n" : "#line 1\n";
}

bool Flang::is_valid() const { return run_flang({"-fsyntax-only", "-w"}, source_).succeeded; }

Source Flang::parse(StringRef text) const {
  const std::string copy = absolute(scratch_.path("copy"));
  write_file(copy, text);
  return read({"-I" + sys::path::parent_path(source_).str()}, copy).first;
}

Source Flang::analyse() {
  std::vector<std::string> action{"--analyse"};
  if (options_.warnings != Warnings::shown)
    action.emplace_back(options_.warnings == Warnings::hidden ? "-w" : "-Werror");
  auto [source, messages] = read(action, source_);
  // flang's own words for a file in the wrong encoding do not name the cause.
  for (const SourceFile &file : source.files) read_lines(file.path);
  if (source.lacks_module)
    messages += "oclcc: note: a module must be compiled by oclcc before the files that use it; its .mod file is looked "
                "for in " +
                in_quotes(shown(module_directory_)) + " (-J), and then by -I\n";
  if (!source.is_valid) throw Failure(messages);
  errs() << messages;
  collect_modules();
  return std::move(source);
}

void Flang::collect_modules() {
  // flang cannot write in a directory whose path has a %, so it leaves the modules in its working directory.
  std::error_code error;
  for (sys::fs::directory_iterator file(scratch_.path(""), error), end; !error && file != end; file.increment(error))
    if (sys::path::extension(file->path()) == ".mod")
      modules_[sys::path::filename(file->path()).str()] = read_file(file->path());
  if (error) fail("cannot read " + in_quotes(scratch_.path("")) + ": " + error.message());
}

Tree Flang::read_statements() const {
  std::vector<std::string> command{"--lines"};
  for (const std::string &directory : options_.include_only) command.push_back("-I" + absolute(directory));
  return read_tree(command, source_);
}

Tree Flang::read_tree(std::vector<std::string> command, const std::string &file) const {
  if (host().isAArch64()) command.insert(command.begin(), "--arm");
  command.insert(command.begin(), reader_);
  const Result result = run(std::move(command), file);
  if (!result.succeeded) throw Failure(result.messages);
  return decode_tree(result.output);
}

Tree Flang::analyse(StringRef text) {
  const std::string copy = absolute(scratch_.path("copy"));
  write_file(copy, text);
  Tree tree = read_tree({"--tree"}, copy);
  if (tree.errors.empty()) collect_modules();
  return tree;
}

void Flang::write_modules() const {
  Outputs outputs;
  for (const auto &[name, text] : modules_) {
    if (const std::error_code error = sys::fs::create_directories(module_directory_))
      fail("cannot make " + in_quotes(shown(module_directory_)) + ": " + error.message());
    const std::string path = path_from(module_directory_, name);
    if (!sys::fs::exists(path) || read_file(path) != text) outputs.add(path, text);
  }
  outputs.commit();
}

void Flang::rename_files(Module &module, bool debug) const {
  DebugInfoFinder finder;
  finder.processModule(module);
  SetVector<DIFile *> files;
  for (const DIScope *scope : finder.scopes()) files.insert(scope->getFile());
  for (const DISubprogram *function : finder.subprograms()) files.insert(function->getFile());
  for (const DICompileUnit *unit : finder.compile_units()) files.insert(unit->getFile());
  for (DIFile *file : files) {
    if (!file) continue;
    const std::string path = path_from(file->getDirectory(), file->getFilename());
    file->replaceOperandWith(0, MDString::get(module.getContext(), shown(path)));
    file->replaceOperandWith(1, MDString::get(module.getContext(), debug ? directory_ : "."));
  }
}

/// flang 22 reads its IEEE modules only for the host, so the target is changed in its MLIR. Returns that file's path.
std::string Flang::neutral_mlir(std::vector<std::string> options) const {
  append_range(options,
               std::array{"-emit-hlfir", "-mmlir", "--mlir-print-debuginfo", "-mmlir", "--mlir-print-op-generic"});
  Result result = run_flang(options, source_);
  if (result.succeeded) result = run({absolute(resource("fortran-retarget")), neutral_triple}, "code.bc");
  if (!result.succeeded) throw Failure(result.messages);
  write_file(scratch_.path("code.fir"), result.output);
  return "code.fir";
}

std::unique_ptr<Module> Flang::lower(Side side, LLVMContext &context, std::string &messages) const {
  const bool debug = side == Side::host && options_.debug;
  // -O2 makes flang expand array intrinsics. LLVM's passes are held back, since they do not know the device yet.
  std::vector<std::string> action{"-o", "code.bc", "-w", "-O2", "-mllvm", "-opt-bisect-limit=0"};
  // Allocation would otherwise look like the malloc of a temporary.
  append_range(action, std::array{"-mllvm", "-use-alloc-runtime", "-fstack-arrays", "-mrelocation-model", "pic",
                                  "-pic-level", "2"});
  if (LLVM_VERSION_MAJOR >= 22 && wraps_) action.emplace_back("-fwrapv");
  if (LLVM_VERSION_MAJOR < 22 && !wraps_) action.emplace_back("-flang-experimental-integer-overflow");
  action.emplace_back(debug ? "-debug-info-kind=standalone" : "-debug-info-kind=line-tables-only");
  action.emplace_back(options_.contract == "off" ? "-ffp-contract=off" : "-ffp-contract=fast");
  if (options_.fast_math) action.emplace_back("-ffast-math");
  const std::string input = LLVM_VERSION_MAJOR >= 22 && side == Side::neutral ? neutral_mlir(action) : source_;
  const std::string triple = side == Side::host ? host().str() : neutral_triple;
  append_range(action, std::array<std::string, 3>{"-emit-llvm-bc", "-triple", triple});
  const Result result = run_flang(action, input);
  messages = result.messages;
  if (!result.succeeded) return nullptr;
  const std::string bitcode = read_file(scratch_.path("code.bc"));
  auto module = value_or_fail(parseBitcodeFile(MemoryBufferRef(bitcode, shown(source_)), context),
                              "cannot read what " + in_quotes(program_) + " made of " + in_quotes(shown(source_)));
  rename_files(*module, debug);
  return module;
}

} // namespace oclcc::fortran
