// How oclkit-fc compiles one file: gfortran gets the host's part, and the device's goes into a section of its object.
#include "driver/options.hpp"
#include "driver/stand_in.hpp"
#include "format/extensions.hpp"
#include "frontend/outline/outline.hpp"
#include "offload/offload.hpp"
#include "support/host.hpp"
#include "support/system.hpp"

namespace oclcc {
namespace {

using Words = std::vector<std::string>;

/// flang cannot read gfortran's .mod files, nor share a directory with them.
constexpr const char *device_modules = "/ocl-modules";

class FortranCompile {
public:
  FortranCompile(const StandInArguments &given, const Options &options, const std::string &source)
      : given_(given), options_(options), source_(source), flags_(given.options()) {
    const StringRef extension = sys::path::extension(source);
    const auto last_of = [&](StringRef yes, StringRef no, bool otherwise) {
      const auto found = find_if(reverse(flags_), [&](StringRef flag) { return flag == yes || flag == no; });
      return found == flags_.rend() ? otherwise : *found == yes;
    };
    has_macros_ = last_of("-cpp", "-nocpp", extension != extension.lower() || extension == ".fpp");
    is_fixed_ =
        last_of("-ffixed-form", "-ffree-form", format::fortran_form_of(extension) == format::FortranForm::fixed);
    options_.inputs = {source};
    options_.module_directory = given.module_directory + device_modules;
    const std::string beside = sys::path::has_parent_path(source) ? sys::path::parent_path(source).str() : ".";
    Words directories{".", beside};
    append_range(directories, given.include_directories);
    directories.push_back(resource("fortran"));
    for (const std::string &directory : directories)
      append_range(options_.preprocessor_flags, Words{"-I", directory + device_modules});
    // Only for `include`: flang takes the first file that it finds for a module.
    for (const std::string &directory : directories) options_.include_only.push_back(directory);
    flags_.insert(flags_.end(), {"-I" + beside, "-fno-lto"});
  }

  void run(const std::string &object, const Words &dependency_flags) {
    std::string path = source_;
    if (has_macros_)
      require(command({"-E", "-cpp", source_, "-o", path = scratch_.path(is_fixed_ ? "source.f" : "source.f90")}));
    outline::Source source(path, options_, {given_.has_openacc, given_.has_openmp, given_.has_stdpar});
    const std::string stage = given_.stage == "-S" ? "-S" : "-c";
    if (const std::optional<std::string> text = source.host_text()) {
      if (!dependency_flags.empty()) write_dependencies(dependency_flags);
      write_file(path = scratch_.path(is_fixed_ ? "host.f" : "host.f90"), "# 1 \"" + escaped(source_) + "\"\n" + *text);
      // What is ours in there must not break the user's rules.
      erase_if(flags_, [](StringRef flag) {
        return flag.starts_with("-std=") || flag.starts_with("-pedantic") || flag == "-cpp";
      });
      require(command({stage, "-fpreprocessed", "-ffree-line-length-none", "-ffixed-line-length-none",
                       "-Wno-unused-variable", "-Wno-conversion", "-Wno-conversion-extra", "-Wno-surprising",
                       "-Wno-use-without-only", "-Wno-array-temporaries", "-Wno-error", path, "-o", object}));
    } else {
      Words more{stage, source_, "-o", object};
      append_range(more, dependency_flags);
      require(command(more));
    }
    try {
      add_device_code(source, object);
    } catch (...) {
      std::remove(object.c_str());
      throw;
    }
  }

private:
  static std::string escaped(StringRef name) {
    std::string text;
    for (const char character : name)
      text.append(character == '"' || character == '\\' ? "\\" : "").push_back(character);
    return text;
  }

  Words command(const Words &more) const {
    Words all = gfortran(given_);
    append_range(all, flags_);
    append_range(all, more);
    return all;
  }

  static void require(const Words &command) {
    if (run_program(command) != 0) throw Failure("");
  }

  /// gfortran lists what the source itself needs, even if it then stumbles over a locality that it does not know.
  void write_dependencies(const Words &flags) const {
    Words more{"-fsyntax-only", source_};
    append_range(more, flags);
    std::string problem;
    run_redirected(command(more), "", scratch_.path("output"), scratch_.path("log"), problem);
  }

  void add_device_code(outline::Source &source, const std::string &object) const {
    Object device;
    device.unit.source = source_;
    device.unit.producer = producer();
    device.unit.machine = host().getArchName().str();
    device.unit.language = format::Language::fortran;
    device.unit.contracts = options_.contract != "off";
    device.unit.fast_math = options_.fast_math;
    if (!source.compile_for_device(device)) return;
    if (given_.stage == "-S") return write_file(object, read_file(object) + section_with(device.record()) + "\n");
    write_file(scratch_.path("record"), device.record());
    run_tool({"objcopy", "--add-section", offload::section + ("=" + scratch_.path("record")), object});
    run_tool({"objcopy", "--set-section-alignment", offload::section + std::string("=8"), object});
  }

  const StandInArguments &given_;
  Options options_;
  const std::string source_;
  Words flags_;
  bool has_macros_, is_fixed_;
  const Scratch scratch_;
};

} // namespace

std::vector<std::string> gfortran(const StandInArguments &given, bool links) {
  Words command{"gfortran", "-I" + resource("fortran"), "-pthread"};
  // In a link these would bring libgomp.
  if (given.has_openmp && !links) command.emplace_back("-fopenmp");
  if (given.has_openacc && !links) append_range(command, Words{"-fopenacc", "-U_OPENACC", "-D_OPENACC=201811"});
  if (!links) append_range(command, Words{"-foffload=disable", "-ffp-contract=off"});
  return command;
}

void compile_fortran(const StandInArguments &given, const Options &options, const std::string &source,
                     const std::string &object, const std::vector<std::string> &dependency_flags) {
  FortranCompile(given, options, source).run(object, dependency_flags);
}

} // namespace oclcc
