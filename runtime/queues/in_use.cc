#include "queues/in_use.hpp"

#include <atomic>
#include <list>
#include <mutex>

namespace oclkit::core {
namespace {

std::atomic<bool> any_kept{false};

// Drivers and owners' deleters may call the user's code, so neither is called under the lock.
class MemoryInUse {
public:
  using List = std::list<std::pair<Handle<cl_event>, std::shared_ptr<const void>>>;

  List take() {
    const std::lock_guard lock(mutex_);
    any_kept = false;
    return std::exchange(entries_, {});
  }

  void give(List &entries) {
    const std::lock_guard lock(mutex_);
    entries_.splice(entries_.begin(), entries);
    any_kept = !entries_.empty();
  }

private:
  std::mutex mutex_;
  List entries_; ///< the oldest first
};

bool has_ended(const MemoryInUse::List::value_type &entry) {
  const auto &[event, owner] = entry;
  cl_int status = CL_COMPLETE;
  if (clGetEventInfo(event.get(), CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, nullptr) != CL_SUCCESS)
    abandon(new (std::nothrow) std::shared_ptr<const void>(owner)); // the command may still use it
  return status <= CL_COMPLETE;
}

} // namespace

void keep_until_ended(cl_event event, const std::shared_ptr<const void> &owner) noexcept try {
  MemoryInUse::List added;
  added.emplace_back(Handle<cl_event>::share(event), owner);
  MemoryInUse &kept = immortal<MemoryInUse>();
  MemoryInUse::List entries = kept.take();
  entries.splice(entries.end(), added);
  while (!entries.empty() && has_ended(entries.front())) entries.pop_front();
  kept.give(entries);
} catch (const std::exception &) {
  clWaitForEvents(1, &event);
}

void release_ended() noexcept {
  if (!any_kept || !driver_usable()) return;
  MemoryInUse &kept = immortal<MemoryInUse>();
  MemoryInUse::List entries = kept.take();
  entries.remove_if(has_ended);
  kept.give(entries);
}

} // namespace oclkit::core
