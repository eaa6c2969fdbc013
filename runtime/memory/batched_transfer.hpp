// A transfer between two launches of machine code joins their batch, so that a time loop which clears or reads a few
// values at each step still needs no command of the driver's.
#pragma once

#include "devices/handle.hpp"

namespace oclkit::core {

/// One end of a transfer.
struct TransferEnd {
  cl_mem buffer = nullptr;
  std::size_t offset = 0;
  const void *host = nullptr; ///< if there is no buffer
};

/// Each returns false, and has done nothing, unless the queue has an open batch that can take the transfer. They leave
/// mistakes for the driver to report. A pattern is copied at once, and other memory of the host's is borrowed.
bool copy_in_batch(cl_command_queue queue, const TransferEnd &from, const TransferEnd &to, std::size_t bytes,
                   const Order &order);
bool fill_in_batch(cl_command_queue queue, const TransferEnd &to, std::size_t bytes, const void *pattern,
                   std::size_t pattern_size, const Order &order);

} // namespace oclkit::core
