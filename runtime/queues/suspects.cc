#include "queues/suspects.hpp"

#include "queues/backlog.hpp"

#include <algorithm>

namespace oclkit::core {

void Suspects::add(cl_kernel kernel, std::string_view name) noexcept try {
  const std::string asked = name.empty() ? OCLKIT_QUERY_TEXT(clGetKernelInfo, kernel, CL_KERNEL_FUNCTION_NAME) : "";
  const std::lock_guard lock(mutex_);
  for (std::size_t i = 0; i < most; ++i) {
    if (kernels_[i] && kernels_[i] != kernel) continue;
    names_[i] = name.empty() ? asked : name;
    kernels_[i] = kernel;
    return;
  }
  has_more_ = true;
} catch (const std::exception &) {
  has_more_ = true;
}

void Suspects::clear() noexcept {
  if (!kernels_[0].load(std::memory_order_relaxed) && !has_more_.load(std::memory_order_relaxed)) return;
  const std::lock_guard lock(mutex_);
  for (std::atomic<cl_kernel> &place : kernels_) place.store(nullptr, std::memory_order_relaxed);
  has_more_ = false;
}

std::string Suspects::names() const {
  const std::lock_guard lock(mutex_);
  std::string text;
  for (std::size_t i = 0; i < most && kernels_[i]; ++i)
    if (std::find(names_.begin(), names_.begin() + i, names_[i]) == names_.begin() + i)
      text += (text.empty() ? "'" : ", '") + names_[i] + "'";
  return has_more_ && !text.empty() ? text + " and others" : text;
}

std::string blame_kernels(cl_int status) {
  constexpr cl_int nvidia_bad_access = -9999;
  if (status != nvidia_bad_access && status != CL_OUT_OF_RESOURCES && status != CL_INVALID_COMMAND_QUEUE &&
      status != CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST)
    return {};
  // The whole context dies, so the call that fails may be on another queue, or on none.
  std::string launched;
  Backlog::for_each([&](Backlog &backlog) {
    if (const std::string names = backlog.suspects().names(); !names.empty())
      launched += "\n  launched on " + backlog.device_name() + " since its last successful wait: " + names;
  });
  if (launched.empty()) return {};
  return "; a kernel may have ended the queue" + launched +
         "\n  likely causes: an access out of bounds, a null, stale or misaligned pointer, a stack overflow, or a "
         "display's time limit"
         "\n  OCLKIT_SERIAL=1 tells which launch it is; oclcc -fsanitize=address on a CPU finds the access";
}

} // namespace oclkit::core
