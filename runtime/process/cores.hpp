// How many of the machine's cores belong to this process.
#pragma once

#include <cstdint>
#include <string>

namespace oclkit::core {

/// At least 1, for a process whose affinity mask allows `allowed` of the `online` cores. MPI ranks divide the cores
/// that they have in common, and not those that each was given for itself. /proc and /sys are looked for in `root`.
std::uint64_t own_cores(std::uint64_t allowed, std::uint64_t online, const std::string &root = "");

} // namespace oclkit::core
