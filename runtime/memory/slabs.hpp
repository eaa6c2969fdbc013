// Small blocks of shared virtual memory, cut from large ones. On NVIDIA's driver an allocation takes over a millisecond
// and at least 2 MiB, and each launch that may reach it takes over a microsecond longer.
#pragma once

#include "memory/addressing.hpp"

#include <map>

namespace oclkit::core {

/// Not thread-safe, but its blocks may be released on any thread, and may outlive it.
class Slabs {
public:
  /// Like allocate_fixed. Where blocks are cut, none starts at the end of another.
  FixedMemory allocate(const Context &context, std::size_t bytes);

private:
  struct Slab;
  struct SizeClass {
    std::vector<std::weak_ptr<Slab>> slabs;
    std::shared_ptr<Slab> newest; ///< It stays when it is empty, for a loop that makes and destroys a buffer.
  };

  std::map<std::size_t, SizeClass> classes_; ///< by the size of a block
};

} // namespace oclkit::core
