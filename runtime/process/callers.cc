#include "process/callers.hpp"

#include <algorithm>
#include <atomic>
#include <dlfcn.h>
#include <iterator>
#include <unwind.h>

namespace oclkit::core {
namespace {

thread_local unsigned commands_entered = 0;
std::atomic<const void *> driver_libraries[16];

const void *library_of(const void *code) {
  Dl_info found{};
  return dladdr(code, &found) != 0 ? found.dli_fbase : nullptr;
}

// `matches` gets each frame's address, and whether a signal has interrupted it.
template <class Matches> bool any_frame(Matches matches) {
  struct Search {
    Matches matches;
    bool found;
  } search{matches, false};
  const auto look = [](_Unwind_Context *frame, void *data) {
    auto &state = *static_cast<Search *>(data);
    int interrupted = 0;
    const auto *code = reinterpret_cast<const void *>(_Unwind_GetIPInfo(frame, &interrupted)); // NOLINT(*-int-to-ptr)
    state.found = state.matches(code, interrupted != 0);
    return state.found ? _URC_NORMAL_STOP : _URC_NO_REASON;
  };
  _Unwind_Backtrace(look, &search);
  return search.found;
}

} // namespace

bool is_in_signal_handler() noexcept {
  return any_frame([](const void *, bool interrupted) { return interrupted; });
}

bool is_in_a_command() noexcept {
  return commands_entered != 0 || any_frame([](const void *code, bool) {
           const void *library = library_of(code);
           return library && std::count(std::begin(driver_libraries), std::end(driver_libraries), library) != 0;
         });
}

void note_drivers_code(const void *platform) noexcept {
  // By cl_khr_icd, each object starts with a table of its driver's functions. The second is clGetPlatformInfo.
  const void *library = library_of((*static_cast<const void *const *const *>(platform))[1]);
  for (std::atomic<const void *> &place : driver_libraries)
    if (const void *known = nullptr; place.compare_exchange_strong(known, library) || known == library) return;
}

InCommand::InCommand() noexcept { ++commands_entered; }
InCommand::~InCommand() { --commands_entered; }

} // namespace oclkit::core
