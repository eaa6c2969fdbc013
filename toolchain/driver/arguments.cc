// Build tools hand us the flags of the host's compilers, so that one list says which of them a kernel must see too.
#include "driver/options.hpp"

#include "driver/inputs.hpp"
#include "support/lookups.hpp"

#include <llvm/Support/CommandLine.h>
#include <llvm/Support/StringSaver.h>
#include <llvm/Support/VirtualFileSystem.h>

namespace oclcc {
namespace {

/// Notes the @files. LLVM makes their names absolute, with a prefix that we can tell from any that a user wrote.
class OptionFiles : public vfs::ProxyFileSystem {
public:
  OptionFiles() : ProxyFileSystem(vfs::getRealFileSystem()) {}

  ErrorOr<std::string> getCurrentWorkingDirectory() const override {
    const ErrorOr<std::string> directory = ProxyFileSystem::getCurrentWorkingDirectory();
    return directory ? ErrorOr<std::string>(*directory + mark) : directory;
  }

  ErrorOr<vfs::Status> status(const Twine &path) override {
    std::string name = path.str();
    if (const size_t at = name.find(mark); at != std::string::npos) name.erase(0, at + strlen(mark));
    if (look_for(name)) names.push_back(name);
    return ProxyFileSystem::status(path);
  }

  std::vector<std::string> names;

private:
  static constexpr const char *mark = "/././././";
};

/// Whose flag a word is: oclcc's own, that of the host's compiler for the source's language, or of one for another.
enum class Origin { oclcc, same_language, other_language };

struct Flag {
  Origin origin;
  StringRef name, value;

  bool is_macro() const { return name == "-D" || name == "-U"; }
  bool is_directory() const { return is_contained({"-I", "-isystem", "-iquote", "-idirafter"}, name); }
  StringRef macro() const {
    return value.take_until([](char c) { return c == '=' || c == '('; });
  }
};

std::vector<Flag> split_flags(ArrayRef<const char *> arguments) {
  static const StringMap<Origin> marks{{"--host-flags", Origin::same_language},
                                       {"--other-host-flags", Origin::other_language},
                                       {"--end-host-flags", Origin::oclcc}};
  std::vector<Flag> flags;
  Origin origin = Origin::oclcc;
  const auto add = [&](StringRef word) {
    if (!flags.empty() && flags.back().value.empty() &&
        (flags.back().is_macro() || flags.back().is_directory() || flags.back().name == "-include")) {
      flags.back().value = word;
      return;
    }
    for (const char *spelling : {"--include=", "-imacros"})
      if (origin != Origin::oclcc && word.consume_front(spelling)) return flags.push_back({origin, "-include", word});
    for (const StringRef name : {"-D", "-U", "-I", "-isystem", "-iquote", "-idirafter", "-include"})
      if (word != "-include-pch" && word.consume_front(name)) return flags.push_back({origin, name, word});
    flags.push_back({origin, word, ""});
  };
  for (StringRef word : arguments)
    if (const auto mark = marks.find(word); mark != marks.end())
      origin = mark->second;
    else if (origin != Origin::oclcc && word.consume_front("-Wp,"))
      for (const StringRef part : split(word, ',')) add(part);
    else if (origin == Origin::oclcc || (word != "-Xpreprocessor" && word != "-Xclang"))
      add(word);
  return flags;
}

/// Whether a host compiler's flag changes what a source means: its macros, its headers, its types or their layouts.
bool reaches_the_device(const Flag &flag, bool is_fortran) {
  // This one only chooses among the functions of the host's C library.
  if (flag.is_macro()) return flag.macro() != "_FORTIFY_SOURCE";
  // The host's /usr/include must not come before the device's C library.
  if (flag.is_directory()) return flag.value.rtrim('/') != "/usr/include";
  if (flag.name == "-include") return true;
  if (flag.name.starts_with("-std=")) return flag.origin == Origin::same_language && flag.name.contains("++");
  StringRef feature = flag.name;
  if (!feature.consume_front("-fno-") && !feature.consume_front("-f"))
    return flag.origin == Origin::same_language && (feature == "-cpp" || feature == "-nocpp");
  if (is_contained({"signed-char", "unsigned-char", "short-enums", "short-wchar", "pack-struct", "ms-extensions"},
                   feature.split('=').first))
    return flag.origin == Origin::same_language || !is_fortran;
  if (flag.origin != Origin::same_language) return false;
  return is_contained({"wrapv", "strict-aliasing", "strict-overflow", "common", "openmp", "openacc", "rtti"},
                      feature) ||
         any_of(std::array{"-fdefault-real-8", "-fdefault-double-8", "-fdefault-integer-8", "-freal-", "-finteger-",
                           "-fpack-derived", "-ffixed-line-length", "-fbackslash"},
                [&](const char *start) { return flag.name.starts_with(start); });
}

/// Keeps of the host's flags those that reach the device. Where several set one macro, oclcc's own prevail, then
/// those for the source's language, then the last.
void choose_host_flags(std::vector<Flag> &flags) {
  const bool is_fortran = any_of(flags, [](const Flag &flag) {
    return flag.origin == Origin::oclcc && language_of(flag.name) == format::Language::fortran;
  });
  erase_if(flags,
           [&](const Flag &flag) { return flag.origin != Origin::oclcc && !reaches_the_device(flag, is_fortran); });
  StringMap<const Flag *> prevailing;
  std::set<std::pair<StringRef, StringRef>> paths;
  for (const Flag &flag : flags)
    if (flag.is_macro()) {
      const Flag *&best = prevailing[flag.macro()];
      if (!best || flag.origin <= best->origin) best = &flag;
    } else if (flag.origin != Origin::other_language) {
      paths.emplace(flag.name, flag.value);
    }
  std::vector<Flag> chosen;
  for (const Flag &flag : flags)
    if (flag.origin == Origin::oclcc ||
        (flag.is_macro() ? prevailing[flag.macro()] == &flag
                         : flag.origin == Origin::same_language || paths.emplace(flag.name, flag.value).second))
      chosen.push_back(flag);
  // Of two flags that contradict each other the later prevails, but of two directories the earlier.
  stable_sort(chosen, [](const Flag &a, const Flag &b) {
    const auto rank = [](const Flag &flag) { return flag.is_directory() ? Origin::oclcc : flag.origin; };
    return rank(a) > rank(b);
  });
  flags = std::move(chosen);
}

CommandLine parse_flags(ArrayRef<Flag> flags, StringSaver &saver) {
  std::vector<const char *> words;
  for (const Flag &flag : flags) {
    words.push_back(saver.save(flag.name).data());
    if (!flag.value.empty()) words.push_back(saver.save(flag.value).data());
  }
  return parse_options(words);
}

} // namespace

CommandLine read_arguments(ArrayRef<const char *> arguments) {
  BumpPtrAllocator allocator;
  StringSaver saver(allocator);
  SmallVector<const char *> expanded(arguments);
  OptionFiles files;
  if (Error error =
          cl::ExpansionContext(allocator, cl::TokenizeGNUCommandLine).setVFS(&files).expandResponseFiles(expanded))
    fail(toString(std::move(error)));
  // LLVM leaves the name of a file that it does not find, which among the host's flags would go unnoticed.
  const bool scans = is_contained(ArrayRef(expanded), StringRef("--scan"));
  std::vector<Flag> flags = split_flags(expanded);
  for (const Flag &flag : flags)
    if (!scans && flag.origin != Origin::oclcc && flag.name.starts_with("@"))
      fail("cannot read " + in_quotes(flag.name.drop_front()) + ": No such file or directory");
  choose_host_flags(flags);

  // A header that C++ alone is given may well be C++.
  const Options all = parse_flags(flags, saver);
  erase_if(flags, [&](const Flag &flag) {
    return flag.origin == Origin::other_language && flag.name == "-include" && !is_c_header(flag.value.str(), all);
  });
  CommandLine options = parse_flags(flags, saver);
  options.option_files = files.names;
  return options;
}

} // namespace oclcc
