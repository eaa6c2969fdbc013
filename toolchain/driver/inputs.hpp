// The files that a command is given: what they are, how a source is compiled, and where -l finds archives.
#pragma once

#include "frontend/frontend.hpp"

namespace oclcc {

/// The language of a source file, by its extension; nothing for an object or archive.
std::optional<format::Language> language_of(StringRef path);

/// Fails with what the file is, by its extension.
[[noreturn]] void refuse_source(StringRef path);

Object compile(const std::string &path, const Options &options, Dependencies &dependencies);

/// Notes the lookups of a compile, as far as the files that exist so far lead. It leaves mistakes to the compile.
void scan(const std::string &path, const Options &options);

/// Fails, with what the file is, if it is a header or other text, or an object for the host.
void check_is_compiled(const std::string &path, bool must_be_ours);

/// -lNAME becomes an input if -L finds an archive of device objects; the rest are for the host's linker.
void find_libraries(Options &options);

/// Adds an object or archive, and the members of a thin archive.
void add_compiled_file(const std::string &path, Dependencies &dependencies);

/// The dependency file of -MD, which lists the files that a command has read.
std::string depfile_text(const Options &options, const std::string &output, Dependencies files);

} // namespace oclcc
