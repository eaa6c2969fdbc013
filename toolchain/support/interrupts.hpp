// Ends oclcc on a signal, with no temporary file or child process left.
#pragma once

#include "support/llvm.hpp"

#include <csignal>
#include <mutex>

namespace oclcc {

/// What an interrupt must take away. Hold the mutex from making such a thing until it is listed.
struct Leftovers {
  std::mutex mutex;
  std::set<std::string> directories;
  std::set<pid_t> children; ///< as kill() takes them: negative for a process group
};
Leftovers &leftovers();

/// Those of the signals that end us which are not ignored, as they are under nohup. Ask before LLVM sets handlers.
std::vector<int> heeded_signals();

/// Runs `work` on another thread, and waits for it or for a signal.
///
/// A library that runs us cannot catch its program's signals, so it names its own temporary directory. That goes too if
/// we are interrupted, and the end of our standard input then counts as an interrupt: it means that the caller has
/// died.
void run_until_interrupted(ArrayRef<int> signals, const std::string &callers_directory, function_ref<void()> work);

} // namespace oclcc
