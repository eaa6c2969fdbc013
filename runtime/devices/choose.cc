#include "devices/choose.hpp"

#include "process/settings.hpp"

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

using DeviceList = std::vector<const DeviceInfo *>;
using DeviceTest = std::function<bool(const DeviceInfo &)>;

DeviceList those(const DeviceList &devices, const DeviceTest &fits) {
  DeviceList kept;
  for (const DeviceInfo *device : devices)
    if (fits(*device)) kept.push_back(device);
  return kept;
}

bool is_suitable(const DeviceInfo &device) { return device.unsuitability().empty(); }

// Where the drivers give no address, two GPUs of one maker under two drivers are far more often one GPU than two.
bool is_same_gpu(const DeviceInfo &a, const DeviceInfo &b) {
  if (a.platform == b.platform || a.is_cpu() || b.is_cpu() || !(a.type & b.type & CL_DEVICE_TYPE_GPU)) return false;
  if (!a.pci_address.empty() && !b.pci_address.empty()) return a.pci_address == b.pci_address;
  if (!a.uuid.empty() && !b.uuid.empty()) return a.uuid == b.uuid;
  return a.vendor_id != 0 && b.vendor_id != 0 ? a.vendor_id == b.vendor_id : a.name == b.name;
}

DeviceList each_gpu_once(const DeviceList &devices) {
  const auto order = [](const DeviceInfo &d) { return std::pair(d.quirks.is_generic, d.platform_index); };
  return those(devices, [&](const DeviceInfo &d) {
    return those(devices, [&](const DeviceInfo &other) { return is_same_gpu(d, other) && order(other) < order(d); })
        .empty();
  });
}

// The devices that are still in the running. Unsuitable ones stay until the end, since a later step may name one.
class Candidates {
public:
  Candidates() {
    for (const PlatformInfo &platform : platforms())
      for (const DeviceInfo &device : platform.devices) devices_.push_back(&device);
    const std::string limit = trimmed(variable("OCLKIT_DEVICE"));
    if (devices_.empty()) throw Error("there is no OpenCL device. " + device_listing(), CL_DEVICE_NOT_FOUND);
    if (!limit.empty()) select(limit, "OCLKIT_DEVICE='" + limit + "'");
    if (!limit.empty()) limit_ = " among those of OCLKIT_DEVICE='" + limit + "'";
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
        name([&](const DeviceInfo &d) { return static_cast<std::uint64_t>(d.device_index) == *device; }, what,
             CL_DEVICE_NOT_FOUND);
      else
        take(*device, what, CL_DEVICE_NOT_FOUND);
    } else if (const cl_device_type type = type_named(word)) {
      prefer_type(type, what);
    } else if (!word.empty()) {
      name([&](const DeviceInfo &d) { return mentions(d.name, word) || mentions(d.platform_name, word); }, what,
           CL_DEVICE_NOT_FOUND);
    }
    if (!nth) return;
    devices_ = each_gpu_once(usable());
    take(*nth, what, CL_DEVICE_NOT_FOUND);
  }

  void name(const DeviceTest &fits, const std::string &what, cl_int code) {
    if (prefer(fits, what, code) && those(devices_, is_suitable).empty()) named_ = true;
  }

  // A type names no device, unless the program can run on nothing else.
  void prefer_type(cl_device_type type, const std::string &what, bool names = false) {
    named_ = named_ || names;
    prefer([&](const DeviceInfo &d) { return (d.type & type) != 0 && (limit_.empty() || is_allowed(d)); }, what,
           CL_DEVICE_NOT_FOUND);
  }

  void take_platform(std::uint64_t index, const std::string &what, cl_int code) {
    if (!limit_.empty()) {
      devices_ = usable();
      std::vector<int> left;
      for (const DeviceInfo *device : devices_)
        if (left.empty() || left.back() != device->platform_index) left.push_back(device->platform_index);
      if (index >= left.size()) fail(what, code);
      index = left[index];
    }
    name([&](const DeviceInfo &d) { return static_cast<std::uint64_t>(d.platform_index) == index; }, what, code);
  }

  // Unsuitable devices keep their numbers, so that an index means the same device whichever others are available.
  void take_device(std::uint64_t index, bool has_platform) {
    if (!limit_.empty()) devices_ = usable();
    named_ = named_ || has_platform;
    const int first = usable().front()->platform_index;
    devices_ = those(devices_, [&](const DeviceInfo &d) { return d.platform_index == first; });
    take(index, "device index " + std::to_string(index), CL_INVALID_DEVICE);
  }

  /// At least one.
  DeviceList usable() const {
    if (DeviceList suitable = those(devices_, is_suitable); !suitable.empty()) return suitable;
    if (DeviceList named = those(devices_, [&](const DeviceInfo &d) { return is_allowed(d); }); !named.empty())
      return named;
    const DeviceList available = those(devices_, [](const DeviceInfo &d) { return d.available; });
    if (available.empty())
      throw Error("cannot use " + devices_.front()->label() + ": " + devices_.front()->unsuitability() +
                      "; another process may hold it. " + device_listing(),
                  CL_DEVICE_NOT_AVAILABLE);
    const DeviceInfo &first = *available.front();
    throw Error(first.label() + " is used only when it is named, since " + first.unsuitability() +
                    ", and no other device fits. Install another driver (pocl-opencl-icd runs on any CPU), or set "
                    "OCLKIT_DEVICE=" +
                    std::to_string(first.platform_index) + ":" + std::to_string(first.device_index) + ". " +
                    device_listing(),
                CL_DEVICE_NOT_FOUND);
  }

private:
  bool is_allowed(const DeviceInfo &device) const { return is_suitable(device) || (named_ && device.available); }

  // Keeps those that fit. If none does, OCLKIT_DEVICE overrules the wish, and the result is false.
  bool prefer(const DeviceTest &fits, const std::string &what, cl_int code) {
    const DeviceList kept = those(devices_, fits);
    if (kept.empty() && limit_.empty()) fail(what, code);
    if (kept.empty())
      log("ignoring the program's wish for " + what + ": there is no such device" + limit_);
    else
      devices_ = kept;
    return !kept.empty();
  }

  void take(std::uint64_t index, const std::string &what, cl_int code) {
    if (index >= devices_.size()) fail(what, code);
    devices_ = {devices_[index]};
  }

  [[noreturn]] void fail(const std::string &what, cl_int code) const {
    throw Error("no OpenCL device" + limit_ + " matches " + what + ". " + device_listing(), code);
  }

  DeviceList devices_;
  std::string limit_;
  bool named_ = false;
};

int merit(const DeviceInfo &device) {
  if (device.quirks.is_simulator) return 0;
  if (!device.has_compiler) return 1;
  if (device.is_cpu()) return device.runs_machine_code() ? 3 : 2;
  if (device.type & CL_DEVICE_TYPE_GPU) return device.unified_memory ? 5 : 6;
  return device.type & CL_DEVICE_TYPE_ACCELERATOR ? 4 : 1;
}

// Two drivers for one processor are not two devices to share out. A generic driver also lists the GPUs that a scheduler
// has hidden from the maker's driver.
bool alike(const DeviceInfo &a, const DeviceInfo &b) {
  return merit(a) == merit(b) &&
         (a.platform == b.platform || (!a.is_cpu() && a.quirks.is_generic == b.quirks.is_generic));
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

/// The one that a process takes when it is no rank.
const DeviceInfo &preferred(const DeviceList &matches, const DeviceRequest &request) {
  const bool wants_first = request.type != CL_DEVICE_TYPE_ALL || !request.platform_name.empty() ||
                           !request.device_name.empty() || request.platform_index >= 0;
  const DeviceInfo *chosen = matches.front();
  for (const DeviceInfo *device : matches)
    if ((!wants_first || chosen->quirks.is_simulator) && merit(*device) > merit(*chosen)) chosen = device;
  return *chosen;
}

} // namespace

bool devices_are_limited() { return !trimmed(variable("OCLKIT_DEVICE")).empty(); }

std::vector<const DeviceInfo *> matching_devices(const DeviceRequest &request) {
  Candidates candidates;
  if (request.platform_index >= 0)
    candidates.take_platform(request.platform_index, "platform index " + std::to_string(request.platform_index),
                             CL_INVALID_PLATFORM);
  if (!request.platform_name.empty())
    candidates.name([&](const DeviceInfo &d) { return mentions(d.platform_name, request.platform_name); },
                    "the platform name '" + request.platform_name + "'", CL_INVALID_PLATFORM);
  if (!request.device_name.empty())
    candidates.name([&](const DeviceInfo &d) { return mentions(d.name, request.device_name); },
                    "the device name '" + request.device_name + "'", CL_INVALID_DEVICE);
  if (request.type != CL_DEVICE_TYPE_ALL && request.type != CL_DEVICE_TYPE_DEFAULT)
    candidates.prefer_type(request.type, type_words(request.type), request.is_for_fpga);
  candidates.select(trimmed(request.selector), "the selector '" + request.selector + "'");
  if (request.device_index >= 0) candidates.take_device(request.device_index, request.platform_index >= 0);
  return candidates.usable();
}

std::vector<const DeviceInfo *> distinct_devices(const DeviceRequest &request) {
  return each_gpu_once(matching_devices(request));
}

std::vector<const DeviceInfo *> best_devices() {
  const DeviceList matches = distinct_devices();
  const DeviceRequest any;
  const DeviceInfo &best = preferred(matches, any);
  warn_of_missing(best);
  return those(matches, [&](const DeviceInfo &d) { return alike(best, d); });
}

const DeviceInfo &choose_device(const DeviceRequest &request) {
  const DeviceList matches = distinct_devices(request);
  const DeviceInfo *chosen = &preferred(matches, request);

  std::string reason;
  if (const auto rank = local_rank()) {
    const DeviceList peers = those(matches, [&](const DeviceInfo &d) { return alike(*chosen, d); });
    chosen = peers[*rank % peers.size()];
    reason = " for local rank " + std::to_string(*rank);
  }
  log("device " + chosen->label() + reason);
  warn_of_missing(*chosen);
  return *chosen;
}

} // namespace oclkit::core
