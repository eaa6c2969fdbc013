// oclcc as a child process, and its results in the cache.
#pragma once

#include <ctime>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace oclkit::core {

/// OCLKIT_OCLCC if that is set; else beside this library, then on PATH. Empty if there is none.
std::string find_oclcc();

/// A private directory, removed with all that is in it.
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

struct OclccResult {
  std::string output;
  std::string lookups; ///< where it looked for files, as --lookups writes it
  std::string scratch; ///< the temporary directory, which is gone
  timespec started;
};

/// Runs oclcc with the arguments that `prepare` returns, and an -o of its own. `prepare` gets a temporary directory for
/// the inputs. Throws a BuildError about `subject` with oclcc's messages, or an Error that says where we looked for it.
OclccResult run_oclcc(const std::string &subject,
                      const std::function<std::vector<std::string>(const std::string &scratch)> &prepare);

/// The cached output, if each file that oclcc read is as it was, and none has appeared where oclcc found nothing.
std::optional<std::string> load_fresh_output(const std::string &key);

/// `key` must cover the arguments, and the files that were put in the temporary directory.
void store_output(const std::string &key, const OclccResult &result);

} // namespace oclkit::core
