// What `do concurrent` means by a variable that has no stated locality, and that its iterations read and write.
#pragma once

#include "frontend/outline/uses.hpp"

namespace oclcc::outline {

enum class Usage : std::uint8_t {
  work_space, ///< all iterations use the same parts
  unknown,    ///< that is up to a procedure which is out of sight
  by_parts,   ///< which parts they use depends on the indices
};

/// `is_its` picks the uses of the variable.
Usage find_usage(const File &file, ArrayRef<const Node *> code, const Symbols &indices,
                 function_ref<bool(const Use &)> is_its, unsigned calls_left = 8);

} // namespace oclcc::outline
