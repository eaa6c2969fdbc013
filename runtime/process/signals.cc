#include "process/signals.hpp"

#include <atomic>

namespace oclkit::core {
namespace {

std::atomic<int> caught_signal{0};

bool is_a_handler(const struct sigaction &action) {
  return action.sa_handler != SIG_DFL && action.sa_handler != SIG_IGN;
}

} // namespace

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
