// Environment variables, and the few lines that the library writes on stderr. See docs/devices.md.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace oclkit::core {

const char *toolkit_version();

/// Empty if it is unset.
std::string variable(const char *name);

/// Empty unless all of `text` is a decimal number without a sign.
std::optional<std::uint64_t> parse_count(std::string_view text);

/// `fallback` if it is unset. Throws if it is not a number from 1 to `most`.
std::uint64_t count_variable(const char *name, std::uint64_t fallback, std::uint64_t most);

/// Without the blanks and NULs at either end.
std::string trimmed(std::string_view text);

/// Whether `text` contains `part`, in any letter case.
bool mentions(std::string_view text, std::string_view part);

/// OCLKIT_SERIAL: one thread, and every launch waits.
bool serial();

/// Writes a line if OCLKIT_LOG is set.
void log(const std::string &message);

/// Writes a line, for trouble that has no caller to throw to.
void warn(const std::string &message);

/// What mpirun or Slurm says: this process's rank on its machine, the number of those, and its rank in the job.
std::optional<std::uint64_t> local_rank();
std::optional<std::uint64_t> local_rank_count();
std::optional<std::uint64_t> job_rank();

} // namespace oclkit::core
