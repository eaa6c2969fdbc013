#include "programs/oclcc.hpp"

#include "devices/status.hpp"
#include "process/files.hpp"
#include "process/settings.hpp"

#include <cerrno>
#include <csignal>
#include <cstring>
#include <dlfcn.h>
#include <fcntl.h>
#include <spawn.h>
#include <sstream>
#include <sys/wait.h>
#include <unistd.h>

namespace oclkit::core {
namespace {

std::vector<std::string> places() {
  if (std::string chosen = variable("OCLKIT_OCLCC"); !chosen.empty()) return {chosen};
  std::vector<std::string> found;
  if (Dl_info info{}; dladdr(reinterpret_cast<const void *>(&places), &info) != 0)
    if (const std::filesystem::path library = real_path(info.dli_fname); !library.empty())
      found.push_back(library.parent_path().parent_path() / "bin/oclcc");
  std::istringstream path(variable("PATH"));
  for (std::string directory; std::getline(path, directory, ':');)
    if (!directory.empty()) found.push_back(directory + "/oclcc");
  // Old programs' users set only this: build/OpenCLIntegration, the checkout, or a directory that holds either.
  if (const std::string home = variable("OPENCL_DIR"); !home.empty())
    for (const char *bin : {"/../bin", "/build/bin", "/OpenCLIntegration/../bin", "/OpenCLIntegration/build/bin"})
      found.push_back(home + bin + "/oclcc");
  return found;
}

// Its status as waitpid gives it.
int spawn_and_wait(std::vector<std::string> &arguments, const std::string &log_path) {
  std::vector<char *> pointers;
  pointers.reserve(arguments.size() + 1);
  for (std::string &argument : arguments) pointers.push_back(argument.data());
  pointers.push_back(nullptr);
  // oclcc reads the end of this pipe as our death, and then removes our files.
  int lifeline[2];
  if (pipe2(lifeline, O_CLOEXEC) != 0)
    throw Error("cannot run " + arguments[0] + ": " + std::strerror(errno), CL_COMPILER_NOT_AVAILABLE);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, lifeline[0], STDIN_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log_path.c_str(), O_WRONLY | O_CREAT, 0600);
  posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
  // oclcc waits for children of its own, which it cannot do if it inherits an ignored SIGCHLD.
  posix_spawnattr_t attributes;
  sigset_t defaults;
  sigemptyset(&defaults);
  sigaddset(&defaults, SIGCHLD);
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigdefault(&attributes, &defaults);
  // An interrupt waits until oclcc has been loaded, and can clean up.
  sigset_t held;
  sigemptyset(&held);
  for (const int number : {SIGHUP, SIGINT, SIGQUIT, SIGTERM}) sigaddset(&held, number);
  posix_spawnattr_setsigmask(&attributes, &held);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK);
  pid_t child = 0;
  const int error = posix_spawn(&child, pointers[0], &actions, &attributes, pointers.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  int status = 0; // stays 0 if the application ignores SIGCHLD; the caller then goes by the output file
  if (error == 0) TEMP_FAILURE_RETRY(waitpid(child, &status, 0));
  for (const int end : lifeline) close(end);
  if (error != 0) throw Error("cannot run " + arguments[0] + ": " + std::strerror(error), CL_COMPILER_NOT_AVAILABLE);
  return status;
}

} // namespace

std::string find_oclcc() {
  for (const std::string &place : places())
    if (access(place.c_str(), X_OK) == 0) return place;
  return {};
}

Scratch::Scratch() {
  const std::string base = variable("TMPDIR").empty() ? "/tmp" : variable("TMPDIR");
  path_ = base + "/oclkit-XXXXXX";
  if (!mkdtemp(path_.data()))
    throw Error("cannot make a directory in '" + base + "': " + std::strerror(errno) + "; set TMPDIR");
  // A relative name could pass for an option, and oclcc names the files that it read in full.
  if (std::string full = real_path(path_); !full.empty()) path_ = std::move(full);
}

Scratch::~Scratch() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

OclccResult run_oclcc(const std::string &subject,
                      const std::function<std::vector<std::string>(const std::string &scratch)> &prepare) {
  const std::string oclcc = find_oclcc();
  if (oclcc.empty()) {
    std::string message =
        "cannot build " + subject + ": oclcc was not found. Put it on PATH, or set OCLKIT_OCLCC\nLooked for:";
    for (const std::string &place : places()) message += "\n  " + place;
    throw Error(message, CL_COMPILER_NOT_AVAILABLE);
  }
  // The directory goes as soon as oclcc has ended, since only oclcc would remove it on an interrupt.
  const Scratch scratch;
  const std::string output = scratch.path() + "/module.so", lookups = scratch.path() + "/lookups";
  std::vector<std::string> arguments = prepare(scratch.path());
  arguments.insert(arguments.begin(), {oclcc, "--caller=" + scratch.path()});
  arguments.insert(arguments.end(), {"--lookups=" + lookups, "-o", output});
  timespec started{};
  timespec_get(&started, TIME_UTC);
  const int status = spawn_and_wait(arguments, scratch.path() + "/log");
  std::string messages = trimmed(try_read_file(scratch.path() + "/log").value_or(""));
  if (status != 0 || access(output.c_str(), F_OK) != 0) {
    const std::string signal = WIFSIGNALED(status) ? ": oclcc died of signal " + std::to_string(WTERMSIG(status)) : "";
    throw BuildError("cannot build " + subject + signal, std::move(messages), CL_BUILD_PROGRAM_FAILURE);
  }
  if (!messages.empty()) log(messages);
  return {read_file(output), read_file(lookups), scratch.path(), started};
}

} // namespace oclkit::core
