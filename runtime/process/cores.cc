#include "process/cores.hpp"

#include "process/files.hpp"
#include "process/settings.hpp"

#include <algorithm>
#include <glob.h>

namespace oclkit::core {
namespace {

// By default mpirun binds several ranks to each socket or NUMA node, so such a mask is no rank's own.
bool is_bound_to_a_socket(const std::string &root) {
  const std::string status = try_read_file(root + "/proc/self/status").value_or("");
  const std::string pattern = root + "/sys/devices/system/{node/node*/cpulist,cpu/cpu*/topology/core_siblings_list}";
  glob_t lists{};
  glob(pattern.c_str(), GLOB_BRACE | GLOB_NOSORT, nullptr, &lists);
  const bool found = std::any_of(lists.gl_pathv, lists.gl_pathv + lists.gl_pathc, [&](const char *path) {
    const std::string list = trimmed(try_read_file(path).value_or(""));
    return status.find("Cpus_allowed_list:\t" + list + "\n") != std::string::npos;
  });
  globfree(&lists);
  return found;
}

std::uint64_t share_among_ranks(std::uint64_t allowed, std::uint64_t online, const std::string &root) {
  const std::uint64_t ranks = local_rank_count().value_or(1);
  if (ranks <= 1) return allowed;
  // A job of one large task may start several ranks inside it.
  const auto per_task = parse_count(variable("SLURM_CPUS_PER_TASK"));
  if (per_task && parse_count(variable("SLURM_NTASKS")).value_or(ranks) >= ranks) return std::min(allowed, *per_task);
  const std::uint64_t of_the_job = parse_count(variable("SLURM_CPUS_ON_NODE")).value_or(online);
  return allowed >= of_the_job || is_bound_to_a_socket(root) ? std::min(allowed, of_the_job / ranks) : allowed;
}

} // namespace

std::uint64_t own_cores(std::uint64_t allowed, std::uint64_t online, const std::string &root) {
  std::uint64_t count = share_among_ranks(allowed, online, root);
  const std::string limit = trimmed(try_read_file(root + "/sys/fs/cgroup/cpu.max").value_or(""));
  const auto quota = parse_count(limit.substr(0, limit.find(' ')));
  const auto period = parse_count(limit.substr(limit.find(' ') + 1));
  if (quota && period && *period > 0) count = std::min(count, (*quota + *period - 1) / *period);
  return std::max<std::uint64_t>(count, 1);
}

} // namespace oclkit::core
