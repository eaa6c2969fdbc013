// Names that are free in a kernel's source, but that the host's language or headers may have taken.
#pragma once

#include <string>

namespace oclcc::stubs {

bool is_cxx_keyword(const std::string &name);

/// A common macro of the C library, or one that the host's compiler predefines.
bool is_library_macro(const std::string &name);

/// One of those, or a name in capitals.
bool may_be_macro(const std::string &name);

/// What the C library declares at file scope, where no namespace can then have the name.
bool is_library_global(const std::string &name);

} // namespace oclcc::stubs
