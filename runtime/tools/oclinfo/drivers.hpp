// The installed OpenCL drivers. Each is tried in a child process, since a broken one takes its process down.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace oclinfo {

struct Driver {
  std::string source; ///< the .icd file, or the variable that names it
  std::string library;
  std::string problem;   ///< empty if it works
  bool is_fatal = false; ///< it crashes or hangs the program that loads it
};

struct Outcome {
  std::string output;
  std::string problem; ///< how the child died; empty if it returned
};

/// Runs each function in a child of its own, all at once, and collects what it returns.
std::vector<Outcome> in_children(const std::vector<std::function<std::string()>> &functions);

/// Those that the ICD loader would load, each tried alone.
std::vector<Driver> probe_drivers();

/// Makes the ICD loader, which this process must not have called yet, load only these. `directory` must be empty.
void load_only(const std::vector<Driver> &drivers, const std::string &directory);

/// What to do about drivers that are missing.
std::vector<std::string> advice(const std::vector<Driver> &drivers);

} // namespace oclinfo
