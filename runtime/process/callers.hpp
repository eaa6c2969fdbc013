// Where a call of exit has come from. Some places cannot wait for queued work.
#pragma once

namespace oclkit::core {

bool is_in_signal_handler() noexcept;

/// Whether queued work may be waiting for the caller: it is a driver, an event's callback, or a kernel's machine code.
bool is_in_a_command() noexcept;

/// Makes the driver of a cl_platform_id known to `is_in_a_command`.
void note_drivers_code(const void *platform) noexcept;

/// Lives while this thread runs a kernel's machine code, which may call a library of the host's.
struct InCommand {
  InCommand() noexcept;
  InCommand(const InCommand &) = delete;
  InCommand &operator=(const InCommand &) = delete;
  ~InCommand();
};

} // namespace oclkit::core
