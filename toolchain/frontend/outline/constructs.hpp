// The host's statements for the directives and clauses that concern data.
#pragma once

#include "frontend/outline/variables.hpp"

namespace oclcc::outline {

/// Opens a `block` that has the runtime's interfaces, our variables and `declarations`.
void open_block(Code &code, const Code &declarations = {});
/// Starts a construct, and sets `oclkit_runs`.
void start_construct(const Directive *directive, Code &code);

/// The format::offload::Use of a clause's items; nothing if it moves no data.
std::optional<std::int32_t> use_of(const Directive &directive, const Clause &clause, const format::Location &where);
Object object_of(const File &file, const Node &item);

/// For `host_data` and `use_device_ptr`: opens two blocks, in which the variables stand for the device's. Returns false
/// if the directive has none.
bool use_device_addresses(const File &file, const Directive &directive, Code &code);

} // namespace oclcc::outline
