// Running one launch's machine code on the host's cores.
#pragma once

#include "format/abi.h"
#include "launch/index_space.hpp"

#include <atomic>

namespace oclkit::core {

/// One kernel's machine code, and what we have learned of its speed.
class MachineCodeRun {
public:
  MachineCodeRun(const format::Kernel &kernel, const format::Variant &variant, const oclkit_native_kernel &code);

  /// Starts the threads that `space` may need, on the user's thread, where a failure can be thrown.
  void prepare(const IndexSpace &space) const;

  /// Whether a launch of this size is likely to be so short that it can be left for the host's wait to run.
  bool is_deferrable(const IndexSpace &space) const;

  /// Runs all of a space that is not empty, and throws a Fault if an index stops early. One call at a time.
  /// `disjoint` is as in oclkit_native_chunk.
  void run(const IndexSpace &space, void *const *arguments, bool disjoint);

private:
  void note_time(const IndexSpace &space, std::uint64_t ns);

  const format::Kernel &kernel_;
  const format::Variant &variant_;
  void (*run_chunk_)(const oclkit_native_chunk *) = nullptr;
  void (*stream_chunk_)(const oclkit_native_chunk *) = nullptr;
  decltype(oclkit_native_kernel::finish) finish_;
  const bool needs_big_stack_;
  /// Launches of up to this many indices have been too brief to balance, and have been deferrable.
  std::atomic<std::uint64_t> brief_count_{0}, deferrable_count_{0};
};

/// Runs code with no index at once, as a wrapper's call does. Throws a Fault about `kernel` if it stops early.
void run_on_this_thread(const format::Kernel &kernel, const oclkit_native_kernel &code, void *const *arguments);

} // namespace oclkit::core
