#include "launch/bound_argument.hpp"

#include "memory/storage.hpp"

namespace oclkit::core {

[[gnu::hot]] bool written_buffers_are_disjoint(const std::vector<BoundArgument> &arguments) {
  for (const BoundArgument &a : arguments) {
    if (!a.storage || a.read_only) continue;
    for (const BoundArgument &b : arguments)
      if (&a != &b && b.storage && Storage::overlap(*a.storage, a.offset, a.bytes, *b.storage, b.offset, b.bytes))
        return false;
  }
  return true;
}

} // namespace oclkit::core
