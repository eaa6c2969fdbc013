#include "support/interrupts.hpp"

#include <llvm/Support/thread.h>

#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

namespace oclcc {
namespace {

constexpr std::array ending_signals{SIGHUP, SIGINT, SIGQUIT, SIGPIPE, SIGTERM};
int event_pipe[2];

/// Wakes the main thread. 0 says that the work is done.
void post_event(int number) {
  const int saved = errno;
  const char byte = static_cast<char>(number);
  std::ignore = write(event_pipe[1], &byte, 1);
  errno = saved;
}

/// A child gets a second in which to remove its own files.
void end_child(pid_t child, int number) {
  kill(child, number);
  for (int tries = 0; tries < 100 && waitpid(std::abs(child), nullptr, WNOHANG) == 0; ++tries) usleep(10000);
  if (child < 0 || waitpid(child, nullptr, WNOHANG) == 0) kill(child, SIGKILL);
  waitpid(std::abs(child), nullptr, 0);
}

[[noreturn]] void end_by(int number) {
  // It is never unlocked, so the working thread stops before it makes anything new.
  leftovers().mutex.lock();
  for (const pid_t child : leftovers().children) end_child(child, SIGTERM);
  // That thread may still add a file to a directory while we empty it.
  for (const std::string &directory : leftovers().directories)
    for (int tries = 0; tries < 10 && sys::fs::exists(directory); ++tries)
      std::ignore = sys::fs::remove_directories(directory);
  signal(number, SIG_DFL);
  raise(number);
  _exit(128 + number);
}

} // namespace

Leftovers &leftovers() {
  static Leftovers all;
  return all;
}

std::vector<int> heeded_signals() {
  std::vector<int> heeded;
  for (const int number : ending_signals)
    if (struct sigaction action{}; sigaction(number, nullptr, &action) == 0 && action.sa_handler != SIG_IGN)
      heeded.push_back(number);
  return heeded;
}

void run_until_interrupted(ArrayRef<int> signals, const std::string &callers_directory, function_ref<void()> work) {
  if (pipe2(event_pipe, O_CLOEXEC) != 0) report_fatal_error("cannot make a pipe", false);
  if (!callers_directory.empty()) leftovers().directories.insert(callers_directory);
  sigset_t unblocked;
  sigemptyset(&unblocked);
  for (const int number : ending_signals) {
    signal(number, is_contained(signals, number) ? post_event : SIG_IGN);
    sigaddset(&unblocked, number);
  }
  // Such a caller holds signals back until we can handle them.
  sigprocmask(SIG_UNBLOCK, &unblocked, nullptr);

  // Parsing and some of LLVM's passes recurse as deep as the user's code nests.
  llvm::thread worker(std::optional<unsigned>(256 << 20), [&] {
    work();
    post_event(0);
  });
  std::array<pollfd, 2> watched{{{event_pipe[0], POLLIN, 0}, {callers_directory.empty() ? -1 : STDIN_FILENO, 0, 0}}};
  TEMP_FAILURE_RETRY(poll(watched.data(), watched.size(), -1));
  char number = SIGTERM;
  if (watched[1].revents == 0) TEMP_FAILURE_RETRY(read(event_pipe[0], &number, 1));
  if (number != 0) end_by(number);
  worker.join();
  for (const int heeded : signals) signal(heeded, SIG_DFL);
}

} // namespace oclcc
