// What flang's parser and semantics know of a Fortran file. The program in reader/ writes it, and oclcc reads it.
#pragma once

#include "format/signature.hpp"

#include <map>

namespace oclcc::fortran {

/// An `!$omp` or `!$acc` directive, in lower case, with its lines joined and its macros expanded.
struct SentinelLine {
  std::uint32_t line = 0;
  std::string family, text; ///< "omp" or "acc", and the rest
};

/// What the preprocessor keeps of a file. These line numbers take no notice of `#line`.
struct SourceFile {
  std::string path;
  std::vector<std::uint32_t> statement_lines;
  std::vector<SentinelLine> sentinels;
};

struct DefinedModule {
  std::string name; ///< as in the name of its .mod file, so a submodule is "ancestor-name"
  oclkit::format::Location location;
};

struct Dummy {
  /// Its name, spelling, type and extents, which refer to the dummies by position.
  /// The type has the kind `pointer` if it holds an address or has no fixed layout.
  oclkit::format::Parameter parameter;
  bool is_data = false;        ///< neither a procedure nor a label
  bool has_descriptor = false; ///< assumed-shape, assumed-rank, allocatable or a pointer
  bool is_scalar = false, is_value = false;
  bool intent_in = false, intent_out = false; ///< intent(inout) sets both
};

/// What the names of one scope mean, after `use` has renamed them.
struct Names {
  /// Empty for what is neither a module's entity nor an external procedure.
  std::map<std::string, std::string> linker_names;
  std::int32_t host = -1; ///< the position in Source::scopes of the scope around it
};

struct Procedure {
  std::string name, linker_name;
  std::vector<Dummy> dummies;
  oclkit::format::Type result;
  std::string result_spelling; ///< empty for a subroutine
  bool is_outermost = false;   ///< the file defines it, as an external or a module procedure
  bool binds_c = false;
  std::int32_t scope = -1; ///< if it is outermost, its position in Source::scopes
};

/// A module variable, a module's named constant, or a common block.
struct Global {
  std::string name, linker_name, scope;
  oclkit::format::Location location; ///< the first mention
  oclkit::format::Type type;
  std::string spelling;    ///< empty for a common block
  bool is_foreign = false; ///< it comes from a .mod file
  bool is_constant = false, binds_c = false;
};

struct Source {
  std::vector<SourceFile> files; ///< the source, and then all that it includes
  std::vector<std::string> missing_includes;
  std::vector<DefinedModule> modules;
  std::vector<std::string> used_modules; ///< those of other files, without the compiler's own

  // Only semantic analysis finds the rest.
  bool is_valid = false;
  bool lacks_module = false;             ///< a module that it uses cannot be read
  std::vector<std::string> module_files; ///< all that were read
  std::vector<Procedure> procedures;
  std::vector<Global> globals;
  std::vector<Names> scopes;
  bool declares_malloc = false;
};

std::string encode(const Source &source);
Source decode_source(const std::string &bytes);

} // namespace oclcc::fortran
