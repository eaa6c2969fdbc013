// The calling thread's stack.
#pragma once

#include <cstddef>
#include <cstdint>

namespace oclkit::core {

/// The address that machine code must stay above, so that the C library still has room; 0 if that is not known.
std::uintptr_t stack_limit() noexcept;

/// The bytes between the caller and that limit. It is 0 on a stack that is not the thread's own, such as a coroutine's.
std::size_t stack_room() noexcept;

} // namespace oclkit::core
