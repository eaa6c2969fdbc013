// Where gfortran and flang put the components of a derived type. They agree, but for the descriptors of allocatables
// and pointers.
#pragma once

#include "frontend/outline/file.hpp"

namespace oclcc::outline {

/// What a component is called that stands for one whose type only gfortran knows.
constexpr const char *unknown_component = "oclkit_unknown_";

/// Whether the two compilers give a variable's elements the same bytes.
bool is_plain(const File &file, const Symbol &variable);
bool has_allocatables(const File &file, const Symbol &variable);
/// The bytes of an element on the device; nothing if its layout is not known.
std::optional<std::int64_t> element_size(const File &file, const Symbol &variable);
/// The numbers of a format::offload::TypeLayout for each type that it leads to. Empty if it is plain, or not known.
std::vector<std::int64_t> describe_layout(const File &file, const Symbol &variable);
/// What flang's descriptors call its type.
int type_code(const Symbol &variable);

} // namespace oclcc::outline
