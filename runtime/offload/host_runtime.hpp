// What our entry points need of the program's libomp, and how they end a program that cannot go on.
#pragma once

#include <exception>
#include <string>

/// A function of OpenMP's interface. The dynamic linker then picks one copy for the process.
#define OCLKIT_OPENMP extern "C" __attribute__((visibility("default")))

namespace oclkit::offload {

/// libomp's own function of this name, even if we have one too. Null if it has none.
void *find_in_libomp(const char *name);

/// The calling task's default device.
int default_device();
void set_default_device(int device);

/// Prints the exception that is being handled, and ends the process. OpenMP gives a program no way to hear of it.
[[noreturn]] void stop(const std::string &where);

template <class Action> auto or_stop(const std::string &where, const Action &action) noexcept {
  try {
    return action();
  } catch (const std::exception &) {
    stop(where);
  }
}

} // namespace oclkit::offload
