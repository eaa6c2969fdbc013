#include "process/stack.hpp"

#include <algorithm>
#include <pthread.h>

namespace oclkit::core {
namespace {

struct UsableStack {
  std::uintptr_t limit = 0, top = 0;
};

UsableStack find_stack() {
  constexpr std::uintptr_t for_libc = 256 << 10;
  pthread_attr_t attributes;
  void *lowest = nullptr;
  std::size_t size = 0;
  if (pthread_getattr_np(pthread_self(), &attributes) != 0) return {};
  pthread_attr_getstack(&attributes, &lowest, &size);
  pthread_attr_destroy(&attributes);
  const auto bottom = reinterpret_cast<std::uintptr_t>(lowest);
  return {bottom + std::min<std::uintptr_t>(for_libc, size / 4), bottom + size};
}

const UsableStack &own_stack() {
  static thread_local const UsableStack stack = find_stack();
  return stack;
}

} // namespace

std::uintptr_t stack_limit() noexcept { return own_stack().limit; }

std::size_t stack_room() noexcept {
  const UsableStack &stack = own_stack();
  const auto here = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
  return here > stack.limit && here < stack.top ? here - stack.limit : 0;
}

} // namespace oclkit::core
