// Peers that are loaded at run time, because they may be missing or are built for this machine.
#pragma once

#include "common/worker.hpp"

#include <dlfcn.h>

namespace bench {

/// The library stays loaded.
template <class Pointer> Pointer find_symbol(const std::string &library, const std::string &symbol) {
  void *handle = dlopen(library.c_str(), RTLD_NOW | RTLD_LOCAL);
  void *address = handle ? dlsym(handle, symbol.c_str()) : nullptr;
  if (address) return reinterpret_cast<Pointer>(address);
  const std::string reason = dlerror();
  if (reason.find("cannot open shared object file") != std::string::npos) throw Missing(reason);
  throw std::runtime_error(reason);
}

} // namespace bench
