#ifndef OCLWRAPPER_PLATFORM_INFO_H
#define OCLWRAPPER_PLATFORM_INFO_H

#include "CL/cl.hpp"

#include "oclwrapper/report.h"

/// Needs no library but OpenCL's.
class PlatformInfo {
public:
  void show(const cl::Platform &platform) const { oclkit_wrapper::report_platform(platform()); }

  void show(const std::vector<cl::Platform> &platforms, int index) const {
    if (index < 0 || index >= static_cast<int>(platforms.size()))
      oclkit_wrapper::fail("there is no platform " + std::to_string(index) + " among " +
                               std::to_string(platforms.size()),
                           CL_INVALID_PLATFORM);
    show(platforms[index]);
  }
};

#endif
