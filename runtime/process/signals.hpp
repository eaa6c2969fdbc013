// Signals that ask a process to end while it waits for its work at exit.
#pragma once

#include <array>
#include <csignal>

namespace oclkit::core {

/// While it lives, it holds back those signals for which the program has a handler. The others end the process as
/// usual.
class SignalWatch {
public:
  SignalWatch() noexcept;
  SignalWatch(const SignalWatch &) = delete;
  SignalWatch &operator=(const SignalWatch &) = delete;
  /// Passes a signal that has come to the program's handler.
  ~SignalWatch();

  /// The signal that has come, or 0.
  static int caught() noexcept;

private:
  static constexpr std::array<int, 4> watched{SIGINT, SIGTERM, SIGHUP, SIGQUIT};
  std::array<struct sigaction, watched.size()> handlers_{};
};

} // namespace oclkit::core
