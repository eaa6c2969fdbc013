#include "core/choose.hpp"

#include "core/settings.hpp"

#include <algorithm>
#include <atomic>
#include <functional>

namespace oclkit::core {
namespace {

cl_device_type type_named(std::string_view word) {
  const auto is = [&](std::string_view name) { return word.size() == name.size() && mentions(word, name); };
  if (is("gpu")) return CL_DEVICE_TYPE_GPU;
  if (is("cpu")) return CL_DEVICE_TYPE_CPU;
  return is("acc") || is("accelerator") ? CL_DEVICE_TYPE_ACCELERATOR : 0;
}

std::string type_words(cl_device_type type) {
  DeviceInfo example;
  example.type = type;
  return std::string("the type ") + example.type_name();
}

// The devices that are still in the running.
class Candidates {
public:
  Candidates() {
    for (const PlatformInfo &platform : platforms())
      for (const DeviceInfo &device : platform.devices) devices_.push_back(&device);
    const std::string limit = trimmed(variable("OCLKIT_DEVICE"));
    if (!limit.empty()) select(limit, "OCLKIT_DEVICE='" + limit + "'");
    if (!limit.empty()) limit_ = " among those of OCLKIT_DEVICE='" + limit + "'";
    if (devices_.empty()) throw Error("there is no OpenCL device. " + device_listing(), CL_DEVICE_NOT_FOUND);
  }

  void select(std::string_view selector, const std::string &what) {
    const std::size_t hash = selector.rfind('#');
    const auto nth = hash == std::string_view::npos ? std::nullopt : parse_count(selector.substr(hash + 1));
    const std::string word = trimmed(nth ? selector.substr(0, hash) : selector);
    const std::size_t colon = word.find(':');
    const auto platform = parse_count(word.substr(0, colon));
    const auto device = colon == std::string::npos ? std::nullopt : parse_count(word.substr(colon + 1));
    if (platform && device) {
      take_platform(*platform, what, CL_DEVICE_NOT_FOUND);
      // Not by position: a device that failed to answer is left out, and must not pass its number on.
      if (limit_.empty())
        prefer([&](const DeviceInfo &d) { return static_cast<std::uint64_t>(d.device_index) == *device; }, what,
               CL_DEVICE_NOT_FOUND);
      else
        take(*device, what, CL_DEVICE_NOT_FOUND);
    } else if (const cl_device_type type = type_named(word)) {
      prefer([&](const DeviceInfo &d) { return (d.type & type) != 0; }, what, CL_DEVICE_NOT_FOUND);
    } else {
      prefer([&](const DeviceInfo &d) { return mentions(d.name, word) || mentions(d.platform_name, word); }, what,
             CL_DEVICE_NOT_FOUND);
    }
    if (nth) take(*nth, what, CL_DEVICE_NOT_FOUND);
  }

  // Keeps those that fit. If none does, OCLKIT_DEVICE overrules the wish.
  void prefer(const std::function<bool(const DeviceInfo &)> &fits, const std::string &what, cl_int code) {
    std::vector<const DeviceInfo *> kept;
    for (const DeviceInfo *device : devices_)
      if (fits(*device)) kept.push_back(device);
    if (kept.empty() && limit_.empty()) fail(what, code);
    if (kept.empty())
      log("ignoring the program's wish for " + what + ": there is no such device" + limit_);
    else
      devices_ = kept;
  }

  void take_platform(std::uint64_t index, const std::string &what, cl_int code) {
    if (!limit_.empty()) {
      std::vector<int> left;
      for (const DeviceInfo *device : devices_)
        if (left.empty() || left.back() != device->platform_index) left.push_back(device->platform_index);
      if (index >= left.size()) fail(what, code);
      index = left[index];
    }
    prefer([&](const DeviceInfo &d) { return static_cast<std::uint64_t>(d.platform_index) == index; }, what, code);
  }

  void take(std::uint64_t index, const std::string &what, cl_int code) {
    if (index >= devices_.size()) fail(what, code);
    devices_ = {devices_[index]};
  }

  const std::vector<const DeviceInfo *> &devices() const { return devices_; }

private:
  [[noreturn]] void fail(const std::string &what, cl_int code) const {
    throw Error("no OpenCL device" + limit_ + " matches " + what + ". " + device_listing(), code);
  }

  std::vector<const DeviceInfo *> devices_;
  std::string limit_;
};

int merit(const DeviceInfo &device) {
  if (device.is_simulator()) return 0;
  if (mentions(device.name, "llvmpipe")) return 1;
  if (device.is_cpu()) return device.runs_machine_code() ? 3 : 2;
  if (device.type & CL_DEVICE_TYPE_GPU) return device.unified_memory ? 5 : 6;
  return device.type & CL_DEVICE_TYPE_ACCELERATOR ? 4 : 1;
}

// Two drivers for one processor are not two devices to share out.
bool alike(const DeviceInfo &a, const DeviceInfo &b) {
  return merit(a) == merit(b) && (a.platform == b.platform || !a.is_cpu());
}

// The device that the user expects may be one of those that did not answer.
void warn_of_missing(const DeviceInfo &chosen) {
  static std::atomic_flag warned = ATOMIC_FLAG_INIT;
  if (warned.test_and_set()) return;
  for (const PlatformInfo &platform : platforms())
    if (!platform.problem.empty() && (!devices_are_limited() || platform.id == chosen.platform))
      warn("using " + chosen.label() + ", but devices of the platform '" + platform.name +
           "' are missing: " + platform.problem);
}

} // namespace

bool devices_are_limited() { return !trimmed(variable("OCLKIT_DEVICE")).empty(); }

std::vector<const DeviceInfo *> matching_devices(const DeviceRequest &request) {
  Candidates candidates;
  if (request.platform_index >= 0)
    candidates.take_platform(request.platform_index, "platform index " + std::to_string(request.platform_index),
                             CL_INVALID_PLATFORM);
  candidates.prefer([&](const DeviceInfo &d) { return mentions(d.platform_name, request.platform_name); },
                    "the platform name '" + request.platform_name + "'", CL_INVALID_PLATFORM);
  candidates.prefer([&](const DeviceInfo &d) { return mentions(d.name, request.device_name); },
                    "the device name '" + request.device_name + "'", CL_INVALID_DEVICE);
  if (request.type != CL_DEVICE_TYPE_ALL && request.type != CL_DEVICE_TYPE_DEFAULT)
    candidates.prefer([&](const DeviceInfo &d) { return (d.type & request.type) != 0; }, type_words(request.type),
                      CL_DEVICE_NOT_FOUND);
  candidates.select(trimmed(request.selector), "the selector '" + request.selector + "'");
  if (request.device_index >= 0) {
    const std::string what = "device index " + std::to_string(request.device_index);
    const int first = candidates.devices().front()->platform_index;
    candidates.prefer([&](const DeviceInfo &d) { return d.platform_index == first; }, what, CL_INVALID_DEVICE);
    candidates.take(request.device_index, what, CL_INVALID_DEVICE);
  }
  return candidates.devices();
}

const DeviceInfo &choose_device(const DeviceRequest &request) {
  const std::vector<const DeviceInfo *> matches = matching_devices(request);
  const bool wants_first = request.type != CL_DEVICE_TYPE_ALL || !request.platform_name.empty() ||
                           !request.device_name.empty() || request.platform_index >= 0;
  const DeviceInfo *chosen = matches.front();
  for (const DeviceInfo *device : matches)
    if (!wants_first && merit(*device) > merit(*chosen)) chosen = device;

  std::string reason;
  if (const auto rank = local_rank()) {
    std::vector<const DeviceInfo *> peers;
    for (const DeviceInfo *device : matches)
      if (alike(*chosen, *device)) peers.push_back(device);
    chosen = peers[*rank % peers.size()];
    reason = " for local rank " + std::to_string(*rank);
  }
  log("device " + chosen->label() + reason);
  warn_of_missing(*chosen);
  return *chosen;
}

} // namespace oclkit::core
