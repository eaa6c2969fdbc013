// Which functions are kernels and which variables are exported, and whether their types can cross to a device.
#pragma once

#include "support/options.hpp"

namespace oclcc {

/// Checks each kernel and exported variable of a unit.
void check_marked_symbols(format::Unit &unit);

/// Applies --entry=NAME:K to the function's definition.
void make_entry(format::Function &function, unsigned indices);

void check_export(const format::Variable &variable);

/// The path of the first pointer inside a type that `matches`, such as "next" or "cell.data".
std::optional<std::string> find_pointer(const format::Type &type,
                                        function_ref<bool(const format::Type &)> matches = nullptr);
constexpr const char *what_cannot_cross = "a pointer component, or something polymorphic, recursive or of deferred "
                                          "length, which cannot cross to a device; use an allocatable or a type(c_ptr)";
/// The same for those of Fortran.
std::optional<std::string> find_descriptor(const format::Type &type);

} // namespace oclcc
