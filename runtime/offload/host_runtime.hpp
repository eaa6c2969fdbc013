// What our entry points need of the program's libomp, and how they end a program that cannot go on.
#pragma once

#include <exception>
#include <string>
#include <type_traits>

/// A function of OpenMP's interface. The dynamic linker then picks one copy for the process.
#define OCLKIT_OPENMP extern "C" __attribute__((visibility("default")))

namespace oclkit::offload {

/// libomp's own function of this name, even if we have one too. Null if it has none.
void *find_in_libomp(const char *name);

/// The same, as a function of the type of our own.
#define OCLKIT_FROM_LIBOMP(name) reinterpret_cast<decltype(&(name))>(oclkit::offload::find_in_libomp(#name))

/// The calling task's default device.
int default_device();
void set_default_device(int device);

/// Prints the exception that is being handled, and ends the process. OpenMP gives a program no way to hear of it.
[[noreturn]] void stop(const std::string &where);

/// `where` is a routine's name, or has a construct's `text()`.
template <class Where, class Action> auto or_stop(const Where &where, const Action &action) noexcept {
  try {
    return action();
  } catch (const std::exception &) {
    if constexpr (std::is_class_v<Where>)
      stop(where.text());
    else
      stop(where);
  }
}

} // namespace oclkit::offload
