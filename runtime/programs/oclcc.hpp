// oclcc as a child process.
#pragma once

#include <string>
#include <vector>

namespace oclkit::core {

/// OCLKIT_OCLCC if that is set; else beside this library, then on PATH. Empty if there is none.
std::string find_oclcc();

/// A private directory for one run, removed with all that is in it.
class Scratch {
public:
  Scratch();
  Scratch(const Scratch &) = delete;
  Scratch &operator=(const Scratch &) = delete;
  ~Scratch();

  const std::string &path() const { return path_; }

private:
  std::string path_;
};

/// Throws a BuildError about `subject` with oclcc's messages, or an Error that says where we looked for it.
void run_oclcc(std::vector<std::string> arguments, const Scratch &scratch, const std::string &subject);

} // namespace oclkit::core
