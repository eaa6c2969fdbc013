// The hidden buffer of a module's image on one device: its variables, heap, output and first fault.
#pragma once

#include "format/module.hpp"
#include "memory/context.hpp"
#include "queues/wait.hpp"

#include <mutex>

namespace oclkit::core {

class StateBuffer : public Reporter, public std::enable_shared_from_this<StateBuffer> {
public:
  /// Waits until it is ready. `initialiser` may be null.
  StateBuffer(const Context &context, const format::State &layout, std::string_view initial, cl_kernel initialiser);

  cl_mem get() const { return memory_.get(); }

  /// Calls `enqueue`, which launches a kernel that may fault or print, and has the next wait look here.
  template <class Enqueue> void launch(cl_command_queue queue, const std::string &kernel, Enqueue enqueue) {
    // Or another thread's kernel could run between our reading the header and clearing it.
    const std::lock_guard lock(mutex_);
    const Ticket ticket = next_ticket();
    enqueue();
    note(queue, kernel, ticket);
  }

  void report(cl_command_queue queue) override;
  bool is_awaited() override;

  /// The program can enqueue this kernel by itself, and then no wait of ours would look here.
  void expose(const std::string &kernel);

private:
  void note(cl_command_queue queue, const std::string &kernel, Ticket ticket);

  format::State layout_;
  cl_context context_;
  Handle<cl_mem> memory_;
  std::mutex mutex_;
  std::vector<std::string> exposed_;
  // The launches since the last report.
  std::vector<std::string> launched_;
  std::set<pid_t> launchers_;
  Ticket first_ = 0;
};

} // namespace oclkit::core
