// A manifest's types in Fortran, and the derived types that have to be declared for them.
#pragma once

#include "format/signature.hpp"

#include <set>

namespace oclcc::stubs {

/// The names of one Fortran scope, in which letter case makes no difference.
class FortranNames {
public:
  explicit FortranNames(const std::vector<std::string> &taken = {});

  /// False if `name` is taken, or is not a Fortran name.
  bool claim(const std::string &name);
  /// Claims `wish`, or failing that a name like it.
  std::string claim_like(const std::string &wish);

private:
  std::set<std::string> taken_;
};

struct FortranType {
  std::string name;        ///< "real(c_float)"
  std::uint64_t count = 1; ///< of those: a vector is an array, and what Fortran lacks is an array of integers
  std::string buffer;      ///< "type(ocl_real32_buffer)"
};

class FortranTypes {
public:
  /// `names` are those of the module of stubs, which will use the types.
  FortranTypes(std::string module, FortranNames &names) : module_(std::move(module)), names_(names) {}

  /// `type` is not an array.
  FortranType of(const oclkit::format::Type &type);
  /// The same, once the type of its buffers has been declared.
  FortranType of_stored(const oclkit::format::Type &type);

  /// The module NAME_types.
  std::string text() const;
  /// The statements by which the module of stubs takes the types, and then those by which it offers them.
  std::string uses() const;
  std::string exports() const;

private:
  struct Record {
    std::string layout;                 ///< tells records apart
    std::string inner, outer, buffer{}; ///< its name in NAME_types; its name and its buffer's among the stubs
  };

  Record &record(const oclkit::format::Type &type);
  std::string components(const oclkit::format::Type &type);
  void import(const oclkit::format::Type &type, const std::string &name);

  std::string module_;
  FortranNames &names_;
  FortranNames inner_names_;
  std::vector<Record> records_;
  std::string imports_, declarations_, procedures_;
};

/// The declarations of `stat` and `errmsg`.
extern const char *const fortran_status;

/// "(:,:)", or nothing for a scalar.
std::string deferred_shape(std::size_t rank);

/// Continues the lines that are too long, after their commas.
std::string wrap_fortran(const std::string &text);

} // namespace oclcc::stubs
