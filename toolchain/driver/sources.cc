// Hands each source file to the front end of its language.
#include "driver/inputs.hpp"
#include "format/extensions.hpp"
#include "frontend/fortran/fortran.hpp"
#include "frontend/fortran/lookups.hpp"
#include "link/entries.hpp"
#include "support/host.hpp"
#include "support/lookups.hpp"
#include "support/system.hpp"

namespace oclcc {

std::optional<format::Language> language_of(StringRef path) {
  const StringRef extension = sys::path::extension(path);
  if (extension == ".c") return format::Language::c;
  if (format::is_cxx_extension(extension)) return format::Language::cxx;
  if (extension == ".cl") return format::Language::opencl;
  if (format::fortran_form_of(extension)) return format::Language::fortran;
  return std::nullopt;
}

void refuse_source(StringRef path) {
  const std::string kinds = "C (.c), C++ (.cc, .cpp, .cxx, .C), OpenCL C (.cl) or Fortran (.f90) source file";
  if (is_contained({".h", ".H", ".hh", ".hpp", ".hxx", ".inc"}, sys::path::extension(path)))
    fail(in_quotes(path) + " is a header; include it in a " + kinds + ", and name that");
  fail(in_quotes(path) + " is not a " + kinds + "; oclcc goes by the extension");
}

void scan(const std::string &path, const Options &options) {
  if (!look_for(path)) return;
  Object object;
  object.unit.source = path;
  Dependencies dependencies;
  const auto language = language_of(path);
  object.unit.language = *language;
  if (language == format::Language::fortran) return look_up_fortran_files(path, options, dependencies);
  try {
    (language == format::Language::opencl ? compile_opencl : compile_c)(object, options, dependencies);
  } catch (const Failure &failure) {
    // In a scan clang stops after preprocessing, which a front end takes for a failure with nothing more to say.
    if (*failure.what()) throw;
  }
}

Object compile(const std::string &path, const Options &options, Dependencies &dependencies) {
  const auto language = language_of(path);
  if (!language) refuse_source(path);
  if (const std::error_code error = sys::fs::access(path, sys::fs::AccessMode::Exist))
    fail("cannot read " + in_quotes(path) + ": " + error.message());
  dependencies.insert(path);
  note(Lookup::read, path);

  Object object;
  format::Unit &unit = object.unit;
  unit.source = path;
  unit.producer = producer();
  unit.machine = host().getArchName().str();
  unit.language = *language;
  unit.level = options.level;
  unit.limits = options.limits;
  if (*language == format::Language::opencl) {
    compile_opencl(object, options, dependencies);
  } else {
    unit.debug = options.debug;
    unit.contracts = options.contract != "off";
    unit.fast_math = options.fast_math;
    unit.checks_bounds = options.checks_bounds;
    unit.sanitized = !options.sanitize.empty() && *language != format::Language::fortran;
    (*language == format::Language::fortran ? fortran::compile : compile_c)(object, options, dependencies);
  }
  check_marked_symbols(unit);
  if (*language == format::Language::fortran && (options.depfile.wanted || !options.lookups_path.empty()))
    look_up_fortran_files(path, options, dependencies);
  return object;
}

} // namespace oclcc
