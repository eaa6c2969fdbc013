// Files and child processes.
#pragma once

#include "support/llvm.hpp"

namespace oclcc {

std::string read_file(const Twine &path);
void write_file(const Twine &path, StringRef bytes);

/// A file under lib/oclkit in the tree that this program belongs to.
std::string resource(const Twine &name);

/// Whether the host's libc or libm defines a symbol.
bool is_in_host_libc(StringRef name);

/// "oclcc 0.1.0 (LLVM 19.1.7)"
std::string producer();

/// A temporary directory, removed with all that it holds, also on an interrupt. Its path is absolute.
class Scratch {
public:
  Scratch();
  ~Scratch();
  Scratch(const Scratch &) = delete;
  Scratch &operator=(const Scratch &) = delete;

  std::string path(const Twine &name) const { return (directory_ + "/" + name).str(); }

private:
  SmallString<128> directory_;
};

/// Runs a program, found on PATH unless it has a slash, with our own streams. A signal gives 128 and its number.
int run_program(const std::vector<std::string> &command);

/// Runs a tool in `directory`, if that is not empty, and adds its two streams to files in a Scratch. Returns its exit
/// status, or -1 with the signal's name in `problem`.
int run_redirected(const std::vector<std::string> &command, const std::string &directory, const std::string &output,
                   const std::string &log, std::string &problem);

/// Runs a program and returns what it printed on both streams. If it fails, so do we, with that text.
std::string run_tool(const std::vector<std::string> &command);

/// The files that a command makes. None appears until all are ready, so a failure leaves no partial output.
class Outputs {
public:
  void add(std::string path, std::string bytes) { files_.emplace_back(std::move(path), std::move(bytes)); }
  void commit() const;

private:
  std::vector<std::pair<std::string, std::string>> files_;
};

} // namespace oclcc
