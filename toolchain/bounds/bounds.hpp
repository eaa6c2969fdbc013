// Accesses outside a buffer: descriptions from which a launch foresees them, and checks that catch them as they happen.
#pragma once

#include "link/link.hpp"

namespace oclcc::bounds {

/// Gives each kernel of the manifest its footprints. It works on a copy of the IR, so no kernel's code changes.
void describe_footprints(Link &link);

/// Gives each kernel of an OpenCL C unit its footprint and `order_free`. `module` is clang's IR of it, and is used up.
void describe_footprints(format::Unit &unit, Module &module);

/// Whether a kernel of OpenCL C gives the same results if a driver that vectorises its work-groups joins strided
/// accesses without regard to their order. Its helpers must be inlined, and its variables promoted. It may always say
/// no.
bool is_order_free(Function &kernel);

/// Whether the link, or any of its objects, was given -fsanitize=bounds. If not, the functions below do nothing.
bool is_checked(const Link &link);

/// While the targets work, the buffers' sizes are ordinary parameters at the end of each kernel's list.
void add_size_parameters(Link &link);
void remove_size_parameters(Link &link);

/// Makes the kernels' items, which take those sizes too, and puts a check before every access in the module.
void insert_checks(const Link &link, Module &module, Side side);

} // namespace oclcc::bounds
