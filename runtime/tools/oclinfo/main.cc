// oclinfo: the platforms and devices, the image that each would get, and what is wrong with the drivers.
#include "devices/choose.hpp"
#include "modules/images.hpp"
#include "process/json_text.hpp"
#include "process/settings.hpp"
#include "programs/oclcc.hpp"
#include "tools/oclinfo/check.hpp"
#include "tools/oclinfo/drivers.hpp"

#include <algorithm>
#include <cstdio>

namespace oclinfo {
namespace {

using namespace oclkit::core;

const char *const usage = R"(usage: oclinfo [--json | --check]

Lists the OpenCL platforms and devices, marks the one that programs get, and says which image of a kernel
each would run. The status is 1 if programs would get no device.
With --check it also tests that device, within a minute. The output is then a report to send us.
)";

struct Report {
  std::vector<Driver> drivers;
  std::vector<std::string> advice;
  std::vector<PlatformInfo> platforms;
  cl_device_id chosen = nullptr;
};

// The image, and why.
std::pair<std::string, std::string> image_of(const DeviceInfo &device) {
  if (const ImageKind *forced = forced_image()) {
    const std::string obstacle = forced->obstacle(device);
    return {obstacle.empty() ? forced->name : "none",
            "OCLKIT_IMAGE is " + forced->name + (obstacle.empty() ? "" : ", but " + obstacle)};
  }
  const auto suits = [&](const ImageKind *kind) { return kind->obstacle(device).empty(); };
  const ImageKind &best = **std::find_if(image_kinds().begin(), image_kinds().end(), suits);
  return {best.name, best.summary(device)};
}

template <class Items, class Write> std::string json_list(const Items &items, Write write) {
  std::string text;
  for (const auto &item : items) text += (text.empty() ? "\n" : ",\n") + write(item);
  return "[" + text + "]";
}

std::string json_object(std::initializer_list<std::pair<const char *, std::string>> members) {
  std::string text;
  for (const auto &[key, value] : members)
    if (!value.empty()) text += (text.empty() ? "" : ", ") + json_text(key) + ": " + value;
  return "{" + text + "}";
}

std::string as_json(const Report &report) {
  const auto optional = [](const std::string &text) { return text.empty() ? "" : json_text(text); };
  const auto truth = [](bool value) { return value ? "true" : "false"; };
  const auto device_json = [&](const DeviceInfo &device) {
    const auto [image, reason] = image_of(device);
    return json_object(
        {{"index", json_text(std::to_string(device.platform_index) + ":" + std::to_string(device.device_index))},
         {"name", json_text(device.name)},
         {"vendor", json_text(device.vendor)},
         {"type", json_text(device.type_name())},
         {"version", json_text(device.version)},
         {"driver_version", json_text(device.driver_version)},
         {"compute_units", std::to_string(device.compute_units)},
         {"memory", std::to_string(device.memory)},
         {"max_buffer", std::to_string(device.max_allocation)},
         {"local_memory", std::to_string(device.local_memory)},
         {"max_work_group", std::to_string(device.max_group)},
         {"double", truth(device.has_extension("cl_khr_fp64"))},
         {"cuda_arch", device.compute_capability ? json_text("sm_" + std::to_string(device.compute_capability)) : ""},
         {"image", json_text(image)},
         {"image_reason", json_text(reason)},
         {"unsuitable", optional(device.unsuitability())},
         {"selected", truth(device.id == report.chosen)}});
  };
  const auto platform_json = [&](const PlatformInfo &platform) {
    return json_object({{"name", json_text(platform.name)},
                        {"vendor", json_text(platform.vendor)},
                        {"version", json_text(platform.version)},
                        {"problem", optional(platform.problem)},
                        {"devices", json_list(platform.devices, device_json)}});
  };
  const auto driver_json = [&](const Driver &driver) {
    return json_object({{"source", json_text(driver.source)},
                        {"library", json_text(driver.library)},
                        {"problem", optional(driver.problem)}});
  };
  return json_object({{"platforms", json_list(report.platforms, platform_json)},
                      {"drivers", json_list(report.drivers, driver_json)},
                      {"advice", json_list(report.advice, json_text)}}) +
         "\n";
}

std::string as_text(const Report &report) {
  const auto mib = [](std::uint64_t bytes) { return std::to_string(bytes >> 20) + " MiB"; };
  std::string text = report.platforms.empty() ? "No OpenCL platform was found.\n" : "";
  int index = 0;
  for (const PlatformInfo &platform : report.platforms) {
    text += "Platform " + std::to_string(index++) + ": " + platform.name + " (" + platform.version + ")\n";
    if (!platform.problem.empty()) text += "    " + platform.problem + "\n";
    if (platform.devices.empty()) text += "    no device\n";
    for (const DeviceInfo &device : platform.devices) {
      const auto [image, reason] = image_of(device);
      text += (device.id == report.chosen ? "  * " : "    ") + std::to_string(device.platform_index) + ":" +
              std::to_string(device.device_index) + " " + device.name + " (" + device.type_name() + ")\n        " +
              std::to_string(device.compute_units) + " compute units, " + mib(device.memory) + ", buffers up to " +
              mib(device.max_allocation) + (device.has_extension("cl_khr_fp64") ? "" : ", no double") + ", driver " +
              device.driver_version + "\n        image: " + image + " (" + reason + ")\n";
      if (const std::string why = device.unsuitability(); !why.empty())
        text += (device.available ? "        used only when named: " : "        never used: ") + why + "\n";
    }
  }
  if (report.chosen) text += "\n* is the device that programs get. Set OCLKIT_DEVICE to choose another.\n";
  for (const Driver &driver : report.drivers)
    if (!driver.problem.empty())
      text += "\nDriver " + driver.library + " (" + driver.source + "): " + driver.problem + "\n";
  for (const std::string &line : report.advice) text += "\n" + line + "\n";
  return text;
}

void add_devices(Report &report) {
  try {
    report.platforms = platforms();
    report.chosen = choose_device().id;
  } catch (const oclkit::Error &error) {
    const std::string message = error.what();
    const auto is_empty = [](const PlatformInfo &platform) { return platform.devices.empty(); };
    if (!std::all_of(report.platforms.begin(), report.platforms.end(), is_empty) || error.code() != CL_DEVICE_NOT_FOUND)
      report.advice.push_back(message.substr(0, message.find(" The devices are")));
    else
      report.advice.emplace_back(
          "There is no OpenCL device. PoCL runs on any CPU; on Debian: apt install pocl-opencl-icd.");
  }
  for (const PlatformInfo &platform : report.platforms)
    if (platform.devices.empty() && platform.name == "Portable Computing Language")
      report.advice.emplace_back("PoCL lists no device unless it can write its cache directory: set POCL_CACHE_DIR.");
}

int run(bool json, bool checks) {
  forced_image();
  Report report;
  report.drivers = probe_drivers();
  report.advice = advice(report.drivers);
  std::vector<Driver> sound;
  std::copy_if(report.drivers.begin(), report.drivers.end(), std::back_inserter(sound),
               [](const Driver &driver) { return !driver.is_fatal; });
  std::optional<Scratch> vendors;
  if (sound.size() != report.drivers.size()) load_only(sound, vendors.emplace().path());

  // The first character is the exit status.
  const auto write = [&] { return (report.chosen ? "0" : "1") + (json ? as_json(report) : as_text(report)); };
  Outcome outcome = in_children({[&] { return add_devices(report), write(); }}).front();
  if (!outcome.problem.empty()) {
    report.advice.push_back(
        "With all drivers loaded together, listing the devices " + outcome.problem +
        ". Drivers that bring different versions of LLVM can clash: copy the .icd files that you need to a directory, "
        "and set OCL_ICD_VENDORS to it, with a / at the end.");
    outcome.output = write();
  }
  std::fputs(outcome.output.c_str() + 1, stdout);
  if (!checks || outcome.output[0] != '0') return outcome.output[0] - '0';
  std::fflush(stdout);
  const SelfTest test = check_device();
  std::fputs(test.report.c_str(), stdout);
  return test.has_passed ? 0 : 1;
}

} // namespace
} // namespace oclinfo

int main(int argc, char **argv) {
  const std::string option = argc == 2 ? argv[1] : "";
  if (option == "--help" || option == "-h") return std::fputs(oclinfo::usage, stdout), 0;
  if (option == "--version") return std::printf("oclinfo %s\n", oclkit::core::toolkit_version()), 0;
  if (argc > 1 && option != "--json" && option != "--check") {
    std::fprintf(stderr, "oclinfo: unknown argument '%s'\n%s", argv[argc - 1], oclinfo::usage);
    return 2;
  }
  try {
    return oclinfo::run(option == "--json", option == "--check");
  } catch (const std::exception &error) {
    std::fprintf(stderr, "oclinfo: %s\n", error.what());
    return 1;
  }
}
