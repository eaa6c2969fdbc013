// Where C meets C++: exceptions become statuses, and handles become objects.
#pragma once

#include <oclkit/module.hpp>
#include <oclkit/oclkit.h>

#include <variant>

namespace oclkit::c {

/// Call inside a handler: keeps the exception's message, and returns its status.
oclkit_status current_status() noexcept;

template <class Action> oclkit_status guarded(Action action) noexcept {
  try {
    action();
    return OCLKIT_OK;
  } catch (...) {
    return current_status();
  }
}

/// `pointer`, unless it is null.
template <class Type> Type *required(Type *pointer, const char *what) {
  if (!pointer) throw Error(std::string(what) + " is a null pointer");
  return pointer;
}

inline std::vector<std::int64_t> numbers_from(const std::int64_t *list, std::size_t count) {
  return {list, count == 0 ? list : required(list, "the list of numbers") + count};
}

using Object = std::variant<Device, RawBuffer, Module>;

/// A number that is never used again. It is odd, unlike the address of a module that is linked in.
void *new_handle(Object object);

Device device_of(const oclkit_device *handle);
RawBuffer buffer_of(const oclkit_memory *handle);
Module module_of(const oclkit_module *handle);

Element element_from(const oclkit_type &type);

} // namespace oclkit::c
