#include "core/signals.hpp"

#include <atomic>
#include <unwind.h>

namespace oclkit::core {
namespace {

std::atomic<int> caught_signal{0};

bool is_a_handler(const struct sigaction &action) {
  return action.sa_handler != SIG_DFL && action.sa_handler != SIG_IGN;
}

} // namespace

bool is_in_signal_handler() noexcept {
  // The unwinder marks a frame that a signal has interrupted.
  const auto look = [](_Unwind_Context *frame, void *interrupted) {
    _Unwind_GetIPInfo(frame, static_cast<int *>(interrupted));
    return *static_cast<int *>(interrupted) ? _URC_NORMAL_STOP : _URC_NO_REASON;
  };
  int interrupted = 0;
  _Unwind_Backtrace(look, &interrupted);
  return interrupted != 0;
}

SignalWatch::SignalWatch() noexcept {
  struct sigaction ours{};
  ours.sa_handler = [](int number) { caught_signal = number; };
  ours.sa_flags = SA_RESTART;
  for (std::size_t i = 0; i < watched.size(); ++i)
    if (sigaction(watched[i], nullptr, &handlers_[i]) == 0 && is_a_handler(handlers_[i]))
      sigaction(watched[i], &ours, nullptr);
}

SignalWatch::~SignalWatch() {
  for (std::size_t i = 0; i < watched.size(); ++i)
    if (is_a_handler(handlers_[i])) sigaction(watched[i], &handlers_[i], nullptr);
  if (const int number = caught_signal.exchange(0)) std::raise(number);
}

int SignalWatch::caught() noexcept { return caught_signal; }

} // namespace oclkit::core
