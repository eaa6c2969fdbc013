// Waiting for work when nobody can be thrown an error: in a destructor, or at exit.
#pragma once

#include "devices/handle.hpp"

namespace oclkit::core {

/// Waits for all of the queue's commands, prints their output and records their faults. Returns false, with work left,
/// if they wait for a user event that nobody completes.
bool drain(cl_command_queue queue) noexcept;

/// Waits for one command, unless it waits for such an event.
void drain(cl_event event) noexcept;

/// Whether the queue has run all its commands, or does so within a moment.
bool falls_idle(cl_command_queue queue);

/// The step at exit. It waits for every queue for as long as that takes, unless a signal comes.
void drain_all();

} // namespace oclkit::core
