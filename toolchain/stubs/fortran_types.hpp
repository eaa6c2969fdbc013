// A manifest's types in Fortran, and the derived types that have to be declared for them.
#pragma once

#include "format/signature.hpp"

#include <map>
#include <set>

namespace oclcc::stubs {

/// The names of one Fortran scope, in which letter case makes no difference.
class FortranNames {
public:
  /// `taken` is words in lower case.
  explicit FortranNames(const std::string &taken = "");
  /// A scope that must not hide the names of `host`.
  explicit FortranNames(const FortranNames *host) : host_(host) {}

  /// False if `name` is taken, or is not a Fortran name.
  bool claim(const std::string &name);
  /// Claims `wish`, or failing that a name like it.
  std::string claim_like(const std::string &wish);

private:
  const FortranNames *host_ = nullptr;
  std::set<std::string> taken_;
  std::map<std::string, unsigned> next_numbers_; ///< by stem
};

struct FortranType {
  std::string name;        ///< "real(c_float)"
  std::uint64_t count = 1; ///< of those: a vector is an array, and what Fortran lacks is an array of integers
  std::string buffer;      ///< "type(ocl_real32_buffer)"
};

class FortranTypes {
public:
  /// `names` are those of the module of stubs, which will use the types.
  FortranTypes(std::string module, const std::string &id, FortranNames &names);

  /// `type` is not an array.
  FortranType of(const oclkit::format::Type &type);
  /// The same, once the type of its buffers has been declared.
  FortranType of_stored(const oclkit::format::Type &type);

  /// The module that declares the types, if there are any. Compilers make symbols from its name, which therefore
  /// has the id in it.
  std::string text() const;
  /// The statements by which the module of stubs takes the types, and then those by which it offers them.
  std::string uses() const;
  std::string exports() const;

private:
  struct Record {
    std::string inner, outer, buffer{}; ///< its name where it is declared; its name and its buffer's among the stubs
    std::string lister{};               ///< if it has allocatable components
  };

  Record &record(const oclkit::format::Type &type);
  std::uint64_t natural_alignment(const oclkit::format::Type &type);
  bool has_bind_c_form(const oclkit::format::Type &type);
  std::string components(const oclkit::format::Type &type);
  void import(const oclkit::format::Type &type, const std::string &name);

  const std::string &lister_of(const oclkit::format::Type &type);

  std::string module_, home_;
  FortranNames &names_;
  FortranNames inner_names_;
  std::map<std::string, Record> records_;           ///< by record_key
  std::map<std::string, std::uint64_t> alignments_; ///< by the id of the members
  std::string imports_, declarations_, procedures_;
};

/// Whether a stub can name all the components of a type that has allocatable ones, and of those in it.
bool can_list_objects(const oclkit::format::Type &type);

/// The names that `use iso_c_binding` and `use oclkit` bring.
extern const char *const fortran_imports;

/// The declarations of `stat` and `errmsg`.
extern const char *const fortran_status;

/// "(:,:)", or nothing for a scalar.
std::string deferred_shape(std::size_t rank);

/// Continues the lines that are too long, after their commas.
std::string wrap_fortran(const std::string &text);

} // namespace oclcc::stubs
