#include "launch/wrapper_calls.hpp"

#include "process/settings.hpp"

#include <algorithm>

namespace oclkit::core {

WrapperCalls::WrapperCalls(Instance &instance, const format::Kernel &kernel)
    : oclkit_native_calls{enter}, instance_(instance), kernel_(kernel), code_(instance.module()->machine_code()) {}

WrapperCalls::~WrapperCalls() {
  for (const Handle<cl_command_queue> &queue : queues_) clFinish(queue.get());
}

void WrapperCalls::use_on(cl_command_queue queue) {
  const std::lock_guard lock(mutex_);
  if (origin_.queue == queue) return;
  origin_ = Origin::now(queue);
  if (std::none_of(queues_.begin(), queues_.end(), [&](const auto &known) { return known.get() == queue; }))
    queues_.push_back(Handle<cl_command_queue>::share(queue));
}

int WrapperCalls::enter(oclkit_native_calls *calls, void *const *block) noexcept {
  auto &self = *static_cast<WrapperCalls *>(calls);
  try {
    std::shared_lock<std::shared_mutex> variables;
    if (self.kernel_.group != 0) variables = self.instance_.module()->use_variables(self.instance_.variables());
    run_on_this_thread(self.kernel_, self.code_.kernels[reinterpret_cast<std::uintptr_t>(block[0])], block + 1);
  } catch (const std::exception &error) {
    *const_cast<void **>(block) = reinterpret_cast<void *>(UINTPTR_MAX); // NOLINT(performance-no-int-to-ptr)
    const std::lock_guard lock(self.mutex_);
    if (self.origin_.queue)
      self.origin_.record(error);
    else // The program has enqueued the kernel by itself, so no wait of ours will come.
      report_lost(error.what());
  }
  return 0;
}

} // namespace oclkit::core
