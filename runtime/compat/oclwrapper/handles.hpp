// The 64-bit handles of the C and Fortran interfaces. Those interfaces free nothing, so a handle stays good.
#pragma once

#include "guard.hpp"
#include "oclwrapper/session.h"

#include <cstdint>

namespace oclkit_wrapper {

/// Opens a device and loads a kernel. Blanks around the names, and inside the kernel's, are dropped.
Session *start_session(const OclWrapperSettings &fallback, std::string_view file, std::string_view kernel,
                       const std::string &options, int device);

int compute_units(const Session &session);

/// Takes over `session`.
std::int64_t wrapper_handle(Session *session);
Face &wrapper_of(const std::int64_t *handle);

std::int64_t new_buffer(const std::int64_t *wrapper, cl_mem_flags flags, std::size_t bytes, const void *host);
cl_mem buffer_of(const std::int64_t *handle);

/// Blocks.
void transfer(Direction direction, const std::int64_t *wrapper, const std::int64_t *buffer, std::size_t bytes,
              const void *host);

/// Waits, and returns the kernel's milliseconds.
template <class Integer>
float run(const std::int64_t *wrapper, std::size_t rank, const Integer *global, const Integer *local) {
  std::size_t globals[3], locals[3];
  for (std::size_t d = 0; d < rank; ++d) globals[d] = global[d], locals[d] = local[d];
  const Face &face = wrapper_of(wrapper);
  return run(face.current_queue(), face.current_kernel(), {rank, globals}, {rank, locals});
}

} // namespace oclkit_wrapper
