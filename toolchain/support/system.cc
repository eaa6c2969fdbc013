#include "support/system.hpp"

#include "support/diagnostics.hpp"
#include "support/interrupts.hpp"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/Support/DynamicLibrary.h>
#include <llvm/Support/FileUtilities.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Program.h>

#include <deque>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace oclcc {
namespace {

std::error_code try_write(const Twine &path, StringRef bytes) {
  std::error_code error;
  raw_fd_ostream out(path.str(), error);
  if (error) return error;
  out << bytes;
  out.flush();
  error = out.error();
  out.clear_error();
  return error;
}

void check_written(std::error_code error, const Twine &path) {
  if (error) fail("cannot write " + in_quotes(path) + ": " + error.message());
}

std::vector<char *> as_pointers(const std::vector<std::string> &words) {
  std::vector<char *> pointers;
  pointers.reserve(words.size() + 1);
  for (const std::string &word : words) pointers.push_back(const_cast<char *>(word.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

/// The status as waitpid gives it. With `actions`, the child is a tool, and has a process group of its own, so that an
/// interrupt can end its children too.
int spawn_and_wait(const std::vector<std::string> &command, char *const *variables,
                   const posix_spawn_file_actions_t *actions) {
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  const auto destroy = make_scope_exit([&] { posix_spawnattr_destroy(&attributes); });
  if (actions) posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  pid_t child = 0;
  std::unique_lock lock(leftovers().mutex);
  if (const int error =
          posix_spawnp(&child, command[0].c_str(), actions, &attributes, as_pointers(command).data(), variables))
    fail("cannot run " + in_quotes(command[0]) + ": " + strerror(error));
  const auto listed = leftovers().children.insert(actions ? -child : child).first;
  lock.unlock();
  int status = 0;
  TEMP_FAILURE_RETRY(waitpid(child, &status, 0));
  lock.lock();
  leftovers().children.erase(listed);
  return status;
}

} // namespace

std::string read_file(const Twine &path) {
  const auto buffer = MemoryBuffer::getFile(path);
  if (!buffer) fail("cannot read " + in_quotes(path) + ": " + buffer.getError().message());
  return (*buffer)->getBuffer().str();
}

void write_file(const Twine &path, StringRef bytes) { check_written(try_write(path, bytes), path); }

std::string resource(const Twine &name) {
  const std::string program = sys::fs::getMainExecutable("oclcc", nullptr);
  return (sys::path::parent_path(sys::path::parent_path(program)) + "/lib/oclkit/" + name).str();
}

bool is_in_host_libc(StringRef name) {
  return any_of(std::array{"libc.so.6", "libm.so.6"}, [&](const char *library) {
    return sys::DynamicLibrary::getPermanentLibrary(library).getAddressOfSymbol(name.str().c_str()) != nullptr;
  });
}

std::string producer() { return "oclcc " OCLKIT_VERSION " (LLVM " LLVM_VERSION_STRING ")"; }

Scratch::Scratch() {
  const char *chosen = getenv("TMPDIR");
  const std::string base = chosen && *chosen ? chosen : "/tmp";
  // Not LLVM's function, which takes each % in TMPDIR for a random digit.
  directory_ = base + "/oclcc-XXXXXX";
  std::ignore = sys::fs::make_absolute(directory_);
  const std::lock_guard lock(leftovers().mutex);
  if (!mkdtemp(const_cast<char *>(directory_.c_str())))
    fail("cannot make a temporary directory in " + in_quotes(base) + ": " + strerror(errno) + "; set TMPDIR");
  leftovers().directories.emplace(directory_);
}

Scratch::~Scratch() {
  const std::lock_guard lock(leftovers().mutex);
  std::ignore = sys::fs::remove_directories(directory_);
  leftovers().directories.erase(directory_.str().str());
}

int run_program(const std::vector<std::string> &command) {
  const int status = spawn_and_wait(command, environ, nullptr);
  if (!WIFSIGNALED(status)) return WEXITSTATUS(status);
  errs() << "oclcc: the program was killed: " << strsignal(WTERMSIG(status)) << "\n";
  return 128 + WTERMSIG(status);
}

int run_redirected(const std::vector<std::string> &command, const std::string &directory, const std::string &output,
                   const std::string &log, std::string &problem) {
  // The tool's own temporary files go where ours do, and so are removed with them.
  std::vector<std::string> variables{"TMPDIR=" + sys::path::parent_path(log).str()};
  for (char **variable = environ; *variable; ++variable)
    if (!StringRef(*variable).starts_with("TMPDIR=")) variables.emplace_back(*variable);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  const auto destroy = make_scope_exit([&] { posix_spawn_file_actions_destroy(&actions); });
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, output.c_str(), O_WRONLY | O_CREAT | O_APPEND, 0600);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, log.c_str(), O_WRONLY | O_CREAT | O_APPEND, 0600);
  if (!directory.empty()) posix_spawn_file_actions_addchdir_np(&actions, directory.c_str());
  const int status = spawn_and_wait(command, as_pointers(variables).data(), &actions);
  if (!WIFSIGNALED(status)) return WEXITSTATUS(status);
  problem = strsignal(WTERMSIG(status));
  return -1;
}

std::string run_tool(const std::vector<std::string> &command) {
  if (!sys::findProgramByName(command[0])) fail("cannot find " + in_quotes(command[0]) + " on PATH");
  const Scratch scratch;
  const std::string log = scratch.path("log");
  std::string problem;
  const int status = run_redirected(command, "", log, log, problem);
  std::string output = sys::fs::exists(log) ? read_file(log) : "";
  if (status != 0) fail(in_quotes(command[0]) + " failed: " + problem + "\n" + StringRef(output).rtrim());
  return output;
}

void Outputs::commit() const {
  // Renaming would replace /dev/null or a pipe.
  const auto is_stream = [](const std::string &path) {
    return path == "-" || (sys::fs::exists(path) && !sys::fs::is_regular_file(path));
  };
  for (const auto &[path, bytes] : files_)
    if (is_stream(path)) write_file(path, bytes);
  const std::lock_guard lock(leftovers().mutex);
  std::vector<std::pair<std::string, std::string>> renames;
  std::deque<FileRemover> temporaries;
  for (const auto &[path, bytes] : files_) {
    if (is_stream(path)) continue;
    if (is_contained(make_second_range(renames), path)) fail(in_quotes(path) + " is the name of two outputs");
    renames.emplace_back(path + ".tmp" + std::to_string(getpid()), path);
    temporaries.emplace_back(renames.back().first);
    check_written(try_write(renames.back().first, bytes), path);
  }
  for (const auto &[temporary, path] : renames) check_written(sys::fs::rename(temporary, path), path);
}

} // namespace oclcc
