// Telajax's texts and flags, as the core takes them.
#pragma once

#include "programs/source.hpp"

namespace telajax {

/// Any of the flags may be null. Each text sees only the macros of its own flags.
oclkit::core::Recipe wrapper_recipe(const char *source, const char *options);
oclkit::core::Recipe kernel_recipe(oclkit::core::Recipe wrapper, const char *source, const char *cflags,
                                   const char *lflags);

} // namespace telajax
