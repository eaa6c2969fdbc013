// oclinfo --check.
#pragma once

#include <string>

namespace oclinfo {

struct SelfTest {
  std::string report;
  bool has_passed = true;
};

/// Runs each check in a child process, in each image that the chosen device can use.
SelfTest check_device();

} // namespace oclinfo
