#include "tools/oclinfo/check.hpp"

#include "devices/choose.hpp"
#include "format/abi.h"
#include "modules/images.hpp"
#include "process/settings.hpp"
#include "tools/oclinfo/drivers.hpp"

#include <oclkit/oclkit.hpp>

#include <algorithm>
#include <chrono>
#include <random>
#include <sstream>
#include <sys/utsname.h>
#include <unistd.h>

#define OCLINFO_CHECKS(X)                                                                                              \
  X(integers)                                                                                                          \
  X(wide_integers)                                                                                                     \
  X(floats)                                                                                                            \
  X(doubles)                                                                                                           \
  X(mathematics) X(branches) X(pointers) X(recursion) X(function_pointers) X(heap) X(text) X(atomics) X(reductions)

using Reference = void(std::ptrdiff_t, const std::uint64_t *, std::uint64_t *);
#define OCLINFO_DECLARE(name) Reference check_##name;
extern "C" {
OCLINFO_CHECKS(OCLINFO_DECLARE)
extern const oclkit_module oclkit_module_self_test;
}

namespace oclinfo {
namespace {

using namespace oclkit;

constexpr unsigned seconds_for_an_image = 25;
constexpr const char *failed = "FAILED", *skipped = "skipped: ";

/// Each returns what follows its name in the report.
std::string compare(const Device &device, const Kernel &kernel, Reference &reference, std::size_t results) {
  std::vector<std::uint64_t> in(4100), expected(results != 0 ? results : in.size());
  std::generate(in.begin(), in.end(), std::mt19937_64());
  const Buffer<std::uint64_t> given(device, in);
  Buffer<std::uint64_t> out(device, expected.size());
  kernel(device, in.size(), given, out);
  for (std::size_t i = 0; i < in.size(); ++i) reference(static_cast<std::ptrdiff_t>(i), in.data(), expected.data());
  const std::vector<std::uint64_t> got = out.read();
  const auto [ours, theirs] = std::mismatch(got.begin(), got.end(), expected.begin());
  if (ours == got.end()) return "ok";
  return failed + (": element " + std::to_string(ours - got.begin())) + " is " + std::to_string(*ours) + ", not " +
         std::to_string(*theirs);
}

std::string stop_early(const Device &device, const Kernel &kernel) {
  try {
    kernel(device, 100);
    device.finish();
  } catch (const Fault &fault) {
    if (fault.kind() == Fault::Kind::assertion) return "ok";
    throw;
  }
  return failed + std::string(": an assertion went unreported");
}

std::string measure(const Device &device, const Kernel &kernel) {
  constexpr std::size_t count = 1 << 23;
  const Buffer<float> in(device, count, 1);
  Buffer<float> out(device, count);
  const auto seconds_each = [&](std::size_t range, int rounds) {
    kernel(device, range, in, out), device.finish();
    const auto start = std::chrono::steady_clock::now();
    for (int round = 0; round < rounds; ++round) kernel(device, range, in, out);
    device.finish();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() / rounds;
  };
  std::ostringstream text;
  text.precision(1);
  text << std::fixed;
  text << seconds_each(1, 1000) * 1e6 << " us for a launch, " << 2 * in.size_bytes() / seconds_each(count, 10) * 1e-9
       << " GB/s";
  return out.read() == std::vector<float>(count, 2) ? text.str() : failed;
}

std::string check_image(const std::string &image) {
  alarm(seconds_for_an_image);
  setenv("OCLKIT_IMAGE", image.c_str(), 1);
  const Module module(oclkit_module_self_test);
  std::string report;
  const auto run = [&](const std::string &name, const auto &check) {
    std::string result = failed + std::string(": ");
    try {
      const Device device;
      const Kernel kernel = module.kernel("check_" + name);
      result = skipped;
      kernel.image(device);
      result = failed + std::string(": ");
      result = check(device, kernel);
    } catch (const Error &error) {
      result += error.what();
    }
    report += "    " + name + std::string(20 - name.size(), ' ') + result + "\n";
  };
#define OCLINFO_RUN(name)                                                                                              \
  run(#name, [](const Device &device, const Kernel &kernel) {                                                          \
    return compare(device, kernel, check_##name, check_##name == check_reductions ? 256 : 0);                          \
  });
  OCLINFO_CHECKS(OCLINFO_RUN)
  run("faults", stop_early);
  run("speed", measure);
  return report;
}

/// One to a line.
std::string usable_images() {
  std::string names;
  const core::ImageKind *forced = core::forced_image();
  for (const core::ImageKind *kind : core::image_kinds()) try {
      setenv("OCLKIT_IMAGE", kind->name.c_str(), 1);
      Module(oclkit_module_self_test).kernel("check_speed").image(Device());
      names += !forced || forced == kind ? kind->name + "\n" : "";
    } catch (const Error &) { // NOLINT(bugprone-empty-catch)
    }
  return names;
}

} // namespace

SelfTest check_device() {
  utsname system{};
  uname(&system);
  SelfTest test{std::string("\nSelf-test of OclKit ") + core::toolkit_version() + " on " + system.sysname + " " +
                system.release + " " + system.machine + "\n"};
  std::istringstream images(in_children({usable_images}).front().output);
  bool has_run = false;
  for (std::string image; std::getline(images, image); has_run = true) {
    const Outcome outcome = in_children({[&] { return check_image(image); }}).front();
    test.report += "  The " + image + " image\n" +
                   (outcome.problem.empty() ? outcome.output : "    " + (failed + (": it " + outcome.problem)) + "\n");
  }
  test.has_passed = has_run && test.report.find(failed) == std::string::npos;
  const bool lacks_some = test.report.find(skipped) != std::string::npos;
  test.report += test.has_passed
                     ? (lacks_some ? "The device has passed, but cannot run the kernels that were skipped.\n"
                                   : "The device has passed.\n")
                 : has_run ? "The device has failed.\n"
                           : "The device can run no image.\n";
  return test;
}

} // namespace oclinfo
