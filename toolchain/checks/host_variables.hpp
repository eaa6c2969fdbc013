// A device has its own copy of each variable, so one that only the host sets would silently keep its first value.
#pragma once

#include "checks/accesses.hpp"
#include "link/link.hpp"

namespace oclcc::checks {

/// In these, `items` has one function for each kernel.
class HostVariables {
public:
  /// Notes who writes the variables that kernels reach, before the code that they do not reach is dropped.
  HostVariables(Link &link, Module &module, ArrayRef<Function *> items);

  bool empty() const { return parts_.empty(); }

  /// Lists in the manifest what each flattened kernel reads and sets, for a launch to compare with the host's copies.
  void describe_kernels(ArrayRef<Function *> items);

  /// Removes the code under settings that are off, and that no kernel or setter changes. A launch checks that they are
  /// off on the host too, so call `describe_kernels` first.
  void fold_settings();

  /// Reports tables that only the host can have filled.
  void refuse_unfilled_tables(ArrayRef<Function *> items, Errors &errors);

private:
  /// A member of a struct or common block, or else a whole variable.
  struct Part {
    format::HostVariable description;
    bool is_table = false;
    bool is_static = false;
    bool is_comparable = true; ///< false for a table of addresses, and if its own address has got out of sight
    bool is_set_on_device = false;
    bool is_initialized = false;           ///< an initialiser of C++ may set it, to what the link cannot tell
    std::string filler;                    ///< a function that no kernel reaches, and that writes it
    std::optional<std::uint32_t> position; ///< in the manifest

    bool is_fixed() const { return !is_set_on_device && !description.exported; }
  };
  static bool is_unfilled(const Part &part);
  struct Variable {
    WeakVH code;
    size_t first_part, end_part;
  };
  using Accesses = MapVector<size_t, std::vector<Access>>; ///< by part

  void add(GlobalVariable &code);
  void describe_first_values(GlobalVariable &code, MutableArrayRef<Part> parts) const;
  void add_parts(const GlobalVariable &code, const Part &whole, const format::Type *type);
  void each_access(const Variable &variable, function_ref<void(size_t part, const Access &)> visit) const;
  std::vector<Accesses> accesses_by_kernel(ArrayRef<Function *> items) const;
  std::uint32_t position_of(Part &part);

  Link &link_;
  Module &module_;
  StringMap<const format::Variable *> fortran_variables_; ///< by flang's name, and by the name of an export
  std::vector<Variable> variables_;
  std::vector<Part> parts_;
};

} // namespace oclcc::checks
