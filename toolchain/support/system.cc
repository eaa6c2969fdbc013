#include "support/system.hpp"

#include "support/diagnostics.hpp"

#include <llvm/Support/FileUtilities.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Program.h>

#include <deque>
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

std::string producer() { return "oclcc " OCLKIT_VERSION " (LLVM " LLVM_VERSION_STRING ")"; }

Scratch::Scratch() {
  if (const std::error_code error = sys::fs::createUniqueDirectory("oclcc", directory_))
    fail("cannot make a temporary directory: " + error.message());
}

Scratch::~Scratch() { std::ignore = sys::fs::remove_directories(directory_); }

int run_program(const std::vector<std::string> &command) {
  std::vector<char *> words;
  words.reserve(command.size() + 1);
  for (const std::string &word : command) words.push_back(const_cast<char *>(word.c_str()));
  words.push_back(nullptr);
  pid_t child = 0;
  if (const int error = posix_spawnp(&child, words[0], nullptr, nullptr, words.data(), environ))
    fail("cannot run " + in_quotes(command[0]) + ": " + strerror(error));
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  if (!WIFSIGNALED(status)) return WEXITSTATUS(status);
  errs() << "oclcc: the program was killed: " << strsignal(WTERMSIG(status)) << "\n";
  return 128 + WTERMSIG(status);
}

std::string run_tool(const std::vector<std::string> &command) {
  const auto program = sys::findProgramByName(command[0]);
  if (!program) fail("cannot find " + in_quotes(command[0]) + " on PATH");
  const Scratch scratch;
  const std::string log = scratch.path("log");
  const std::vector<StringRef> words(command.begin(), command.end());
  std::string problem;
  const int status = sys::ExecuteAndWait(*program, words, std::nullopt, {StringRef(""), StringRef(log), StringRef(log)},
                                         0, 0, &problem);
  std::string output = sys::fs::exists(log) ? read_file(log) : "";
  if (status != 0) fail(in_quotes(command[0]) + " failed: " + problem + "\n" + StringRef(output).rtrim());
  return output;
}

void Outputs::commit() const {
  std::vector<std::pair<std::string, std::string>> renames;
  std::deque<FileRemover> temporaries;
  for (const auto &[path, bytes] : files_) {
    // Renaming would replace /dev/null or a pipe.
    if (path == "-" || (sys::fs::exists(path) && !sys::fs::is_regular_file(path))) {
      write_file(path, bytes);
      continue;
    }
    if (is_contained(make_second_range(renames), path)) fail(in_quotes(path) + " is the name of two outputs");
    renames.emplace_back(path + ".tmp" + std::to_string(getpid()), path);
    temporaries.emplace_back(renames.back().first);
    check_written(try_write(renames.back().first, bytes), path);
  }
  for (const auto &[temporary, path] : renames) check_written(sys::fs::rename(temporary, path), path);
}

} // namespace oclcc
