// The files that a command is given, other than sources: what they are, and where -l finds them.
#pragma once

#include "frontend/frontend.hpp"

namespace oclcc {

/// Fails, with what the file is, if it is C++, a header or other text, or an object for the host.
void check_is_compiled(const std::string &path, bool must_be_ours);

/// -lNAME becomes an input if -L finds an archive of device objects; the rest are for the host's linker.
void find_libraries(Options &options);

/// Adds an object or archive, and the members of a thin archive.
void add_compiled_file(const std::string &path, Dependencies &dependencies);

} // namespace oclcc
