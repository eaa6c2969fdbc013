#include "driver/inputs.hpp"
#include "driver/stand_in.hpp"
#include "support/host.hpp"
#include "support/options.hpp"
#include "tune/choices.hpp"

#include <llvm/Support/CommandLine.h>

namespace oclcc {
namespace {

bool starts_with_any(StringRef word, std::initializer_list<StringRef> prefixes) {
  return any_of(prefixes, [&](StringRef prefix) { return word.starts_with(prefix); });
}

bool takes_next_word(StringRef word) {
  return is_contained({"-o",          "-x",
                       "-I",          "-D",
                       "-U",          "-L",
                       "-l",          "-u",
                       "-z",          "-T",
                       "-e",          "-B",
                       "-MF",         "-MT",
                       "-MQ",         "-include",
                       "-imacros",    "-isystem",
                       "-iquote",     "-idirafter",
                       "-isysroot",   "--sysroot",
                       "-iprefix",    "-include-pch",
                       "-Xlinker",    "-Xclang",
                       "-Xassembler", "-Xpreprocessor",
                       "-mllvm",      "--param",
                       "-target",     "-rpath",
                       "-J",          "-fintrinsic-modules-path"},
                      word) ||
         word.starts_with("-Xopenmp-target");
}

/// Options for other compilers' offloading, and gcc's for tuning and reports. None changes what a program means.
bool is_ignored(StringRef word) {
  return starts_with_any(word, {"-foffload",
                                "-fopenmp-targets=",
                                "--offload-arch=",
                                "-fopenmp-offload-mandatory",
                                "-Xopenmp-target",
                                "-fopenmp-target-",
                                "-fopenmp-assume-",
                                "-fopenmp-cuda-",
                                "-fcf-protection=none",
                                "--param",
                                "-ftree-",
                                "-fno-tree-",
                                "-fipa-",
                                "-fno-ipa-",
                                "-floop-",
                                "-fgraphite",
                                "-fsched",
                                "-fno-sched",
                                "-fdump-",
                                "-fopt-info-",
                                "-fvect-cost-model",
                                "-fsimd-cost-model",
                                "-fprefetch-loop-arrays",
                                "-fvariable-expansion",
                                "-fsplit-loops",
                                "-fpredictive-commoning",
                                "-fdiagnostics-generate-patch",
                                "-fno-var-tracking",
                                "-fvar-tracking",
                                "-fdevirtualize-",
                                "-fno-gnu-unique",
                                "-fanalyzer"});
}

bool is_openmp_library(StringRef word) {
  const StringRef file = word.starts_with("-") ? "" : sys::path::filename(word);
  return is_contained({"-lgomp", "-lomp", "-liomp5", "-lomptarget", "-l:libomp.so.5"}, word) ||
         starts_with_any(file, {"libgomp.", "libomp.", "libiomp5."});
}

/// Whether the device's code must be parsed with it too.
bool shapes_the_source(StringRef word) {
  if (starts_with_any(
          word, {"-fsanitize",   "-fno-sanitize", "-flto",           "-fprofile",     "-fstack-", "-fcf-protection",
                 "-finstrument", "-fcoverage",    "-ftest-coverage", "-fvisibility",  "-fPI",     "-fpi",
                 "-fno-pi",      "-fno-PI",       "-fdebug-",        "-ffile-prefix", "-ftime-",  "-fmath-errno",
                 "-fno-inline",  "-ffp-contract", "-fsave-",         "-fuse-ld",      "-mllvm"}))
    return false;
  return starts_with_any(word, {"-I", "-D", "-U", "-i", "--sysroot", "-std=", "--std=", "-ansi", "-f", "-m",
                                "-nostdinc", "-pthread", "-stdlib=", "-Wp,-D", "-Wno-error"});
}

/// Whether flang must read the source with it too, or refuse it.
bool shapes_fortran(StringRef word) {
  return starts_with_any(word, {"-fdefault-", "-fimplicit-none", "-fbackslash", "-ffixed-", "-ffree-form", "-fwrapv",
                                "-freal-", "-finteger-", "-fpack-derived", "-fno-align-commons", "-ff2c"});
}

std::string language_by_name(StringRef path, format::Language compiler) {
  const std::optional<format::Language> language = language_of(path);
  const bool is_cxx = compiler == format::Language::cxx;
  if (compiler == format::Language::fortran) return language == compiler ? "fortran" : "";
  if (language == format::Language::c) return is_cxx ? "c++" : "c";
  return language == format::Language::cxx ? "c++" : "";
}

} // namespace

StandInArguments::StandInArguments(ArrayRef<const char *> given, format::Language compiler) {
  const bool is_fortran = compiler == format::Language::fortran;
  BumpPtrAllocator memory;
  SmallVector<const char *> all(given);
  if (Error error = cl::ExpansionContext(memory, cl::TokenizeGNUCommandLine).expandResponseFiles(all))
    fail(toString(std::move(error)));
  std::string language = "none";
  for (ArrayRef<const char *> rest = all; !rest.empty();) {
    StringRef word = rest.front();
    const ArrayRef<const char *> group = rest.take_front(takes_next_word(word) ? 2 : 1);
    if (takes_next_word(word) && group.size() == 1) fail(word + " needs a value");
    rest = rest.drop_front(group.size());
    const std::string joined = join(group.begin(), group.end(), "");
    const auto add = [&](Word::Kind kind) {
      for (const char *part : group) words.push_back({kind, part});
    };
    Options choices;
    if (word == "-" || !word.starts_with("-")) {
      has_inputs = true;
      const std::string own = language == "none" ? language_by_name(word, compiler) : language;
      if (is_openmp_library(word))
        names_openmp_library = true;
      else
        words.push_back({(is_fortran ? own == "fortran" : own == "c" || own == "c++") ? Word::source : Word::link_only,
                         word.str(), own.empty() || own == "fortran" ? "none" : own});
    } else if (StringRef triple = group.back(); (word == "-target" || triple.consume_front("--target=")) &&
                                                Triple(triple).getArch() != host().getArch()) {
      fail("programs with directives cannot be cross-compiled for " + in_quotes(triple) + "; build them there");
    } else if (word.starts_with("-x")) {
      language = joined.substr(2);
    } else if (word.starts_with("-o") && !word.starts_with("-obj")) {
      output = joined.substr(2);
    } else if (is_contained({"-c", "-S", "-E", "-M", "-MM", "-fsyntax-only", "-###"}, word)) {
      if (stage.empty() || word != "-c") stage = word;
      if (word != "-c" && word != "-S") add(Word::option);
    } else if (word.starts_with("-M") || word.starts_with("-Wp,-M")) {
      append_range(dependency_flags, group);
    } else if (is_openmp_library(joined)) {
      names_openmp_library = true;
    } else if (word == "-fopenmp" || word.starts_with("-fopenmp=") || word == "-fno-openmp") {
      has_openmp = word != "-fno-openmp";
    } else if (is_fortran && (word == "-stdpar" || word == "-stdpar=gpu")) {
      has_stdpar = true;
    } else if (word == "-fopenacc") {
      has_openacc = true;
    } else if (starts_with_any(word, {"--images=", "--stack-size=", "--heap-size=", "--printf-size=", "--cuda-path=",
                                      "--cuda-arch="}) ||
               (word != "-ftree-vectorize" && tune::parse_choice(choices, word))) {
      own_flags.push_back(word.str());
    } else if (starts_with_any(word, {"-l", "-L", "-Wl,", "-Xlinker"}) ||
               is_contained({"-shared", "-r", "-rdynamic", "-pie", "-no-pie", "-s", "-u", "-z"}, word)) {
      has_inputs |= word.starts_with("-l");
      is_relocatable |= word == "-r";
      add(Word::link_only);
    } else if (is_fortran ? !word.starts_with("-foffload") && !word.starts_with("-fopenacc-") : !is_ignored(word)) {
      add(Word::option);
      if (word.starts_with("-I") || word.starts_with("-J")) include_directories.push_back(joined.substr(2));
      if (word.starts_with("-J")) module_directory = joined.substr(2);
      if (is_fortran && shapes_fortran(word)) own_flags.push_back(word.str());
      if (word.starts_with("-g") && !word.starts_with("-gno-") && !word.starts_with("-gz"))
        has_debug_information = word != "-g0";
      if (is_contained({"-ffast-math", "-fno-fast-math", "-Ofast", "-w"}, word) || word.starts_with("-ffp-contract="))
        own_flags.push_back(word.str());
      if (shapes_the_source(word)) append_range(device_flags, group);
    }
  }
}

std::vector<std::string> StandInArguments::options() const {
  std::vector<std::string> found;
  for (const Word &word : words)
    if (word.kind == Word::option) found.push_back(word.text);
  return found;
}

} // namespace oclcc
