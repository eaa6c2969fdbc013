#include "offload/host_runtime.hpp"

#include "offload/devices.hpp"

#include <cstdio>
#include <cstdlib>
#include <dlfcn.h>

namespace oclkit::offload {
namespace {

/// libomp keeps the default device for each task, as OpenMP wants. We add this to tell a choice from its first value.
constexpr int chosen = 1 << 20;

int stored_default() {
  static const auto get = reinterpret_cast<int (*)()>(find_in_libomp("omp_get_default_device"));
  return get();
}

} // namespace

void *find_in_libomp(const char *name) {
  static void *const library = dlopen("libomp.so.5", RTLD_LAZY);
  if (!library) throw Error(dlerror());
  return dlsym(library, name);
}

[[gnu::hot]] int default_device() {
  const int stored = stored_default();
  return stored >= chosen / 2 ? stored - chosen : first_default_device();
}

void set_default_device(int device) {
  static const auto set = reinterpret_cast<void (*)(int)>(find_in_libomp("omp_set_default_device"));
  set(chosen + device);
}

void stop(const std::string &where) {
  int status = EXIT_FAILURE;
  std::fflush(nullptr);
  try {
    throw;
  } catch (const std::exception &error) {
    const auto *fault = dynamic_cast<const Fault *>(&error);
    const bool is_exit = fault && fault->kind() == Fault::Kind::exit;
    if (is_exit) status = fault->status();
    const std::string what = error.what(), start = what.compare(0, where.size(), where) == 0 ? "" : where + ": ";
    if (!is_exit) std::fprintf(stderr, "oclkit: error: %s%s\n", start.c_str(), what.c_str());
  }
  // Other threads may be inside libomp, whose exit handler would wait for them.
  std::_Exit(status);
}

} // namespace oclkit::offload

// clang calls these, and a libomp from before LLVM 18 or 19 lacks them.

OCLKIT_OPENMP void __kmpc_dispatch_deinit(void *where, int thread) {
  static const auto own = OCLKIT_FROM_LIBOMP(__kmpc_dispatch_deinit);
  if (own) own(where, thread);
}

OCLKIT_OPENMP void __kmpc_set_thread_limit(void *where, int thread, int limit) {
  static const auto own = OCLKIT_FROM_LIBOMP(__kmpc_set_thread_limit);
  if (own) own(where, thread, limit);
}
