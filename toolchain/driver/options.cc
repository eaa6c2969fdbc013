#include "driver/options.hpp"

#include "support/host.hpp"
#include "tune/choices.hpp"

#include <llvm/Support/FormatVariadic.h>

namespace oclcc {
namespace {

constexpr const char *usage_text =
    R"(usage: oclcc -c FILE [-o OBJECT]         compile one C, C++, OpenCL C or Fortran file
       oclcc FILE... -o MODULE.o          link sources, objects and archives into a module
       oclcc -shared FILE... -o MODULE.so link a module that programs load at run time
       oclcc --run FILE...                run a C or C++ program's main on a device
       oclcc --emit=KIND FILE...          print {0}
       oclcc --inspect FILE...            describe an object, archive or program

Compiling, as in gcc:
  -I DIR  -isystem DIR  -include FILE  -D NAME[=VALUE]  -U NAME  -std=  -W...  -w  -g
  -O0 to -O3                 the default is -O2, but -g alone leaves the {1} image unoptimised
  -MD  -MMD  -MF FILE  -MT TARGET  -MP
  -ffp-contract=fast         allow fused multiply-add, which is off by default
  -ffast-math                also allow reassociation
  -m...  -fsanitize=         for the {1} image alone
  -fsanitize=bounds          check every access to a buffer or an array, in every image
  --target=aarch64-linux-gnu compile and link for a host with a 64-bit Arm processor
  -cl-...                    for OpenCL C alone
  -J DIR                     where Fortran's device .mod files go

For build tools:
  --lookups=FILE             list the files that were read, and those that were not found
  --scan                     print that list, and make nothing
  --gnu-make                 have the dependency file watch for the files that were not found
  --host-flags FLAG...       a host compiler's flags, of which those for macros and layouts apply
  --other-host-flags FLAG... the same for another language; --end-host-flags ends both

Linking:
  --entry=NAME[:K]           make a function a kernel, with its first K parameters as indices
  --export=NAME              let the host set and get a global variable
  --header=FILE              write C++ stubs
  --c-header=FILE            write C stubs
  --fortran-module=FILE      write Fortran stubs
  --images=LIST              build only these of {2}
  --stack-size=BYTES         for recursion and alloca in one work-item (16K; 8M with no index)
  --heap-size=BYTES          for malloc (16M)
  --printf-size=BYTES        for what is printed between two waits (4M)
  -fno-NAME                  leave out a transformation: compact, vectorize, jam, tile, interchange,
                             row-blocks, wide-accesses, tables, inner-loops or reuse
  -Rpass=NAME                say which kernels have it; -Rpass-missed=NAME says why the others
                             do not, and -fopt-info does both for all
{3}  -L DIR  -l NAME            a device archive, or with -shared a host library

  --help  --version  @FILE
)";

std::uint64_t parse_size(StringRef option, StringRef text) {
  StringRef digits = text;
  unsigned shift = 0;
  if (const size_t unit = StringRef("kmg").find(toLower(text.back())); unit != StringRef::npos) {
    shift = 10 * (unit + 1);
    digits = text.drop_back();
  }
  std::uint64_t size = 0;
  if (digits.getAsInteger(10, size) || size == 0 || size > (std::uint64_t{2} << 30 >> shift))
    fail(option + " takes a size from 1 to 2G, such as 4096, 64K or 16M, not " + in_quotes(text));
  return alignTo(size << shift, 16);
}

/// "a, b or c"
std::string in_words(ArrayRef<StringRef> words, StringRef last_joint) {
  return join(words.drop_back(), ", ") + last_joint.str() + words.back().str();
}

std::string list_images(const Options &options, StringRef last_joint) {
  return in_words(map_to_vector(options.images, [](const ImageInfo &image) { return StringRef(image.name); }),
                  last_joint);
}

std::string list_formats(const Options &options) {
  return in_words(map_to_vector(reverse(options.images), [](const ImageInfo &image) { return image.format; }), " or ");
}

EntryOption parse_entry(StringRef text) {
  // Two colons are part of a name of C++.
  const bool has_count = text.contains(':') && !text.rsplit(':').first.ends_with(":");
  const auto [name, count] = has_count ? text.rsplit(':') : std::pair(text, StringRef());
  EntryOption entry{name.str()};
  if (has_count && (count.getAsInteger(10, entry.indices) || entry.indices > 3))
    fail("--entry=" + text + ": the number of indices must be 0, 1, 2 or 3");
  return entry;
}

class Parser : OptionReader {
public:
  explicit Parser(ArrayRef<const char *> arguments) : OptionReader(arguments) {
    for (const auto &target : options_.targets) options_.images.push_back(target->kind);
  }

  CommandLine parse() {
    while (!rest_.empty()) {
      word_ = next();
      if (!word_.starts_with("-"))
        options_.inputs.push_back(word_.str());
      else if (!parse_action() && !parse_target_option() && !tune::parse_choice(options_, word_) &&
               !parse_link_option() && !parse_preprocessor_option() && !parse_compile_option())
        fail("unknown option " + in_quotes(word_) + "; see oclcc --help");
    }
    if (options_.contract.empty()) options_.contract = options_.fast_math ? "fast" : "off";
    const char *forced = getenv("OCLKIT_IMAGE");
    if (options_.action == Action::run && forced && *forced) set_images("OCLKIT_IMAGE", forced);
    for (ImageInfo &image : options_.images)
      if (!emit_.empty()) image.wanted = image.format == emit_;
    return options_;
  }

private:
  using OptionReader::takes;
  bool takes(StringRef name, std::uint64_t &size) { return takes(name) && (size = parse_size(name, value_), true); }

  void set_images(StringRef option, StringRef list) {
    for (const StringRef name : split(list, ','))
      if (none_of(options_.images, [&](const ImageInfo &image) { return image.name == name; }))
        fail(option + " takes " + list_images(options_, " or ") + ", not " + in_quotes(name));
    for (ImageInfo &image : options_.images) image.wanted = is_contained(split(list, ','), image.name);
  }

  bool parse_action() {
    static const StringMap<Action> actions{{"-c", Action::compile}, {"--inspect", Action::inspect},
                                           {"--run", Action::run},  {"--help", Action::help},
                                           {"-h", Action::help},    {"--version", Action::version}};
    if (takes("--emit")) {
      emit_ = value_;
      if (none_of(options_.images, [&](const ImageInfo &image) { return image.format == emit_; }))
        fail("--emit takes " + list_formats(options_) + ", not " + in_quotes(emit_));
      options_.action = Action::emit;
      return true;
    }
    if (takes("--expand-headers", options_.source_names)) return options_.action = Action::emit, true;
    const auto action = actions.find(word_);
    if (action == actions.end()) return false;
    if (action->second != Action::compile || options_.action == Action::link) options_.action = action->second;
    return true;
  }

  bool parse_target_option() {
    return any_of(options_.targets, [&](const auto &target) { return target->parse_option(*this); });
  }

  bool parse_link_option() {
    if (word_ == "-shared")
      options_.shared = true;
    else if (takes("--target"))
      choose_host(value_);
    else if (takes("--entry"))
      for (const StringRef entry : split(value_, ',')) options_.entries.push_back(parse_entry(entry));
    else if (takes("--export"))
      for (const StringRef name : split(value_, ',')) options_.exports.emplace_back(name);
    else if (takes("--images"))
      set_images("--images", value_);
    else
      return takes("-o", options_.output) || takes("--header", options_.header) ||
             takes("--c-header", options_.c_header) || takes("--fortran-module", options_.fortran_module) ||
             takes("--stack-size", options_.limits.stack) || takes("--heap-size", options_.limits.heap) ||
             takes("--printf-size", options_.limits.output) || takes("-L", options_.library_paths) ||
             takes("-l", options_.libraries);
    return true;
  }

  bool parse_preprocessor_option() {
    for (const char *name : {"-I", "-D", "-U", "-isystem", "-iquote", "-idirafter", "-include"})
      if (takes(name)) {
        append_range(options_.preprocessor_flags, std::array<std::string, 2>{name, value_.str()});
        return true;
      }
    DepfileOptions &depfile = options_.depfile;
    if (word_ == "-MD" || word_ == "-MMD") {
      depfile.wanted = true;
      depfile.system_headers = word_ == "-MD";
    } else if (word_ == "-MP") {
      depfile.phony_targets = true;
    } else if (word_ == "--gnu-make") {
      depfile.for_gnu_make = true;
    } else if (word_ == "--scan") {
      options_.scan = true;
    } else {
      return takes("--lookups", options_.lookups_path) || takes("-MF", depfile.path) || takes("-MT", depfile.target) ||
             takes("-J", options_.module_directory);
    }
    return true;
  }

  static bool is_fortran_flag(StringRef word) {
    return is_contained({"-cpp", "-nocpp", "-ffixed-form", "-ffree-form", "-fimplicit-none", "-fbackslash"}, word) ||
           word.starts_with("-ffixed-line-length") || word.starts_with("-ffree-line-length") ||
           word.starts_with("-fdefault-") || word.starts_with("-fd-lines-as-") ||
           is_contained({"-fopenmp", "-fopenmp-simd", "-fopenacc"}, word); // C reads these three too
  }

  bool parse_compile_option() {
    static const StringMap<unsigned> levels{{"-O0", 0}, {"-O", 1},  {"-O1", 1}, {"-Og", 0},   {"-O2", 2},
                                            {"-Os", 2}, {"-Oz", 2}, {"-O3", 3}, {"-Ofast", 3}};
    StringRef rest = word_;
    if (const auto level = levels.find(word_); level != levels.end()) {
      options_.level = level->second;
      options_.level_given = true;
      options_.fast_math |= word_ == "-Ofast";
    } else if (word_ == "-ffast-math" || word_ == "-fno-fast-math") {
      options_.fast_math = word_ == "-ffast-math";
    } else if (rest.consume_front("-ffp-contract=")) {
      options_.contract = rest.str();
    } else if (is_contained({"-g", "-g0", "-g1", "-g2", "-g3"}, word_) || word_.starts_with("-ggdb") ||
               word_.starts_with("-gdwarf")) {
      options_.debug = word_ != "-g0";
    } else if (rest.consume_front("-fsanitize=")) {
      for (const StringRef name : split(rest, ','))
        if (name == "thread" || name == "memory")
          fail("-fsanitize=" + name + " is not supported; use address");
        else if (name == "bounds")
          options_.checks_bounds = true;
        else
          options_.sanitize += ((options_.sanitize.empty() ? "-fsanitize=" : ",") + name).str();
    } else if (word_.starts_with("-m") || word_.starts_with("-fsanitize") || word_.starts_with("-fno-sanitize")) {
      options_.host_flags.push_back(word_.str());
    } else if (word_ == "-cl-std=CL1.0" || word_ == "-cl-std=CL1.1") {
      // Generated code needs OpenCL C 1.2, which takes the older programs too.
    } else if (word_.starts_with("-cl-")) {
      options_.opencl_flags.push_back(word_.str());
    } else if (word_ == "-w" || word_.starts_with("-W") || word_.starts_with("-pedantic")) {
      options_.warning_flags.push_back(word_.str());
      if (word_ == "-w") options_.warnings = Warnings::hidden;
      if (word_ == "-Werror" && options_.warnings == Warnings::shown) options_.warnings = Warnings::errors;
    } else if (rest.consume_front("-fno-open")) {
      erase(options_.fortran_flags, ("-fopen" + rest).str());
    } else if (is_fortran_flag(word_)) {
      options_.fortran_flags.push_back(word_.str());
    } else if (is_contained({"-fPIC", "-fpic", "-fPIE", "-fpie", "-pthread", "-pipe"}, word_)) {
      // Modules are always position-independent.
    } else if (word_.starts_with("-fopenmp=")) {
      options_.fortran_flags.emplace_back("-fopenmp");
    } else if (word_.starts_with("-f") || word_.starts_with("-std=") || word_ == "-ansi" || word_.starts_with("-R")) {
      options_.c_flags.push_back(word_.str());
    } else {
      return false;
    }
    return true;
  }

  CommandLine options_;
  StringRef emit_;
};

} // namespace

std::string usage(const CommandLine &options) {
  return formatv(usage_text, list_formats(options), options.host_image(), list_images(options, " and "),
                 join(map_range(options.targets, std::mem_fn(&Target::usage)), ""));
}

CommandLine parse_options(ArrayRef<const char *> arguments) { return Parser(arguments).parse(); }

} // namespace oclcc
