// A build of regions.c.
#pragma once

#include "common/library.hpp"

namespace bench {

struct Regions {
  using Move = void (*)(void *array, std::size_t bytes);
  using Loop = void (*)(std::ptrdiff_t size, void *const *arguments);

  Regions(const std::string &library, const std::string &name)
      : loop(find_symbol<Loop>(library, name + "_loop")), map(find_symbol<Move>(library, "map_array")),
        unmap(find_symbol<Move>(library, "unmap_array")), write(find_symbol<Move>(library, "write_array")),
        read(find_symbol<Move>(library, "read_array")), wait(find_symbol<void (*)()>(library, "wait_for_regions")) {
    if (find_symbol<int (*)()>(library, "is_on_host")()) throw Missing("its regions would run on the host");
  }

  Loop loop;
  Move map, unmap, write, read;
  void (*wait)();
};

} // namespace bench
