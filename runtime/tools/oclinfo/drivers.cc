#include "tools/oclinfo/drivers.hpp"

#include "devices/status.hpp"
#include "process/files.hpp"
#include "process/settings.hpp"

#include <algorithm>
#include <csignal>
#include <cstring>
#include <dlfcn.h>
#include <glob.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace oclinfo {
namespace {

using namespace oclkit::core;

constexpr unsigned patience_seconds = 20;

Driver read_icd(const std::string &path) {
  const std::string text = try_read_file(path).value_or("");
  Driver driver{path, text.substr(0, text.find('\n')), "", false};
  if (driver.library.empty()) driver.problem = "the file is empty or unreadable; it must name the driver's library";
  return driver;
}

// As the loaders do: ocl-icd also lets OCL_ICD_VENDORS name one .icd file or one library.
std::vector<Driver> find_drivers() {
  std::vector<Driver> drivers;
  const std::string names = variable("OCL_ICD_FILENAMES");
  for (std::size_t start = 0, end = 0; start < names.size(); start = end + 1) {
    end = std::min(names.find(':', start), names.size());
    if (end > start) drivers.push_back({"OCL_ICD_FILENAMES", names.substr(start, end - start), "", false});
  }
  const std::string usual =
      variable("OPENCL_VENDOR_PATH").empty() ? "/etc/OpenCL/vendors" : variable("OPENCL_VENDOR_PATH");
  const std::string place = variable("OCL_ICD_VENDORS").empty() ? usual : variable("OCL_ICD_VENDORS");
  if (access((place + "/.").c_str(), F_OK) == 0) {
    std::string pattern;
    for (const char c : place) pattern += c == '/' ? "/" : std::string{'\\', c};
    glob_t found{};
    glob((pattern + "/*.icd").c_str(), 0, nullptr, &found);
    for (std::size_t i = 0; i < found.gl_pathc; ++i) drivers.push_back(read_icd(found.gl_pathv[i]));
    globfree(&found);
  } else if (std::filesystem::path(place).extension() == ".icd") {
    drivers.push_back(read_icd(access(place.c_str(), F_OK) == 0 ? place : usual + "/" + place));
  } else if (place != usual) {
    drivers.push_back({"OCL_ICD_VENDORS", place, "", false});
  }
  return drivers;
}

// Calls the driver with no loader between. Returns the problem, if any.
std::string try_driver(const std::string &library) {
  void *handle = dlopen(library.c_str(), RTLD_LAZY);
  if (!handle) return std::string("cannot be loaded: ") + dlerror();
  const auto find = reinterpret_cast<void *(*)(const char *)>(dlsym(handle, "clGetExtensionFunctionAddress"));
  const auto list = reinterpret_cast<decltype(&clGetPlatformIDs)>(find ? find("clIcdGetPlatformIDsKHR") : nullptr);
  if (!list) return "it is not an OpenCL driver: it has no clIcdGetPlatformIDsKHR";
  cl_uint count = 0;
  if (list(0, nullptr, &count) != CL_SUCCESS || count == 0)
    return "it offers no platform; its hardware or kernel module may be missing";
  std::vector<cl_platform_id> ids(count);
  list(count, ids.data(), nullptr);
  // The loader only passes this call on, through the table that each platform starts with.
  struct Table {
    void *platform_ids, *platform_info;
    decltype(&clGetDeviceIDs) device_ids;
  };
  for (cl_platform_id id : ids)
    (*reinterpret_cast<Table **>(id))->device_ids(id, CL_DEVICE_TYPE_ALL, 0, nullptr, &count);
  return {};
}

[[noreturn]] void be_child(const std::function<std::string()> &function, int output) {
  const rlimit no_core{0, 0};
  setrlimit(RLIMIT_CORE, &no_core);
  alarm(patience_seconds);
  dup2(STDERR_FILENO, STDOUT_FILENO); // what a driver prints must not get into our JSON
  // The mark tells a return from a driver's own exit(0).
  _exit(write_all(output, function() + ".") ? 0 : 1);
}

} // namespace

std::vector<Outcome> in_children(const std::vector<std::function<std::string()>> &functions) {
  std::vector<std::pair<pid_t, int>> children;
  for (const auto &function : functions) {
    int ends[2];
    const pid_t child = pipe(ends) == 0 ? fork() : -1;
    if (child < 0) throw oclkit::Error(std::string("cannot start a process: ") + std::strerror(errno));
    if (child == 0) be_child(function, ends[1]);
    close(ends[1]);
    children.emplace_back(child, ends[0]);
  }
  std::vector<Outcome> outcomes;
  for (const auto &[child, input] : children) {
    Outcome &outcome = outcomes.emplace_back();
    char block[4096];
    for (ssize_t count = 0; (count = read(input, block, sizeof block)) > 0;) outcome.output.append(block, count);
    close(input);
    int status = 0;
    waitpid(child, &status, 0);
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM)
      outcome.problem = "hangs";
    else if (WIFSIGNALED(status))
      outcome.problem = std::string("crashes (") + strsignal(WTERMSIG(status)) + ")";
    else if (status != 0 || outcome.output.empty())
      outcome.problem = "ends the process (status " + std::to_string(WEXITSTATUS(status)) + ")";
    outcome.output.resize(outcome.problem.empty() ? outcome.output.size() - 1 : 0);
  }
  return outcomes;
}

std::vector<Driver> probe_drivers() {
  std::vector<Driver> drivers = find_drivers();
  std::vector<std::function<std::string()>> trials;
  trials.reserve(drivers.size());
  for (const Driver &driver : drivers)
    trials.emplace_back([&] { return driver.problem.empty() ? try_driver(driver.library) : driver.problem; });
  const std::vector<Outcome> outcomes = in_children(trials);
  for (std::size_t i = 0; i < drivers.size(); ++i) {
    drivers[i].is_fatal = !outcomes[i].problem.empty();
    drivers[i].problem = drivers[i].is_fatal ? "it " + outcomes[i].problem +
                                                   ", and so will every OpenCL program; repair it, or remove this entry"
                                             : outcomes[i].output;
  }
  return drivers;
}

void load_only(const std::vector<Driver> &drivers, const std::string &directory) {
  std::string names;
  for (const Driver &driver : drivers) {
    if (driver.source == "OCL_ICD_FILENAMES")
      names += (names.empty() ? "" : ":") + driver.library;
    else
      write_file(directory + "/" + std::to_string(&driver - drivers.data() + 100) + ".icd", driver.library + "\n");
  }
  setenv("OCL_ICD_VENDORS", (directory + "/").c_str(), 1); // CUDA's loader needs the slash
  if (names.empty())
    unsetenv("OCL_ICD_FILENAMES");
  else
    setenv("OCL_ICD_FILENAMES", names.c_str(), 1);
}

std::vector<std::string> advice(const std::vector<Driver> &drivers) {
  const std::string nvidia = "libnvidia-opencl.so.1";
  const auto has = [&](const char *part) {
    return std::any_of(drivers.begin(), drivers.end(),
                       [&](const Driver &driver) { return mentions(driver.library, part); });
  };
  const auto try_nvidia = [&] { return dlopen(nvidia.c_str(), RTLD_LAZY) ? "found" : ""; };
  std::vector<std::string> lines;
  if (!has("libnvidia") && !in_children({try_nvidia}).front().output.empty())
    lines.push_back("NVIDIA's driver " + nvidia +
                    " is installed, but no .icd file names it. As root: mkdir -p /etc/OpenCL/vendors && echo " +
                    nvidia +
                    " > /etc/OpenCL/vendors/nvidia.icd. Or put that file in a directory of your own, and set "
                    "OCL_ICD_VENDORS to it, with a / at the end.");
  else if (!has("libnvidia") && access("/dev/nvidiactl", F_OK) == 0)
    lines.emplace_back("There is an NVIDIA GPU, but not its OpenCL driver. On Debian: apt install nvidia-opencl-icd.");
  if (!has("amdocl") && access("/dev/kfd", F_OK) == 0)
    lines.emplace_back(
        "There is an AMD GPU, but not ROCm's OpenCL driver. Install it, or set RUSTICL_ENABLE=radeonsi to use Mesa's.");
  return lines;
}

} // namespace oclinfo
