#include "process/settings.hpp"

#include <oclkit/error.hpp>

#include <algorithm>
#include <charconv>
#include <cstdio>
#include <cstdlib>

namespace oclkit::core {
namespace {

bool is_on(const char *name) {
  const std::string value = variable(name);
  return !value.empty() && value != "0";
}

// MPI's variables come before Slurm's: under `mpirun` in a batch job, every rank inherits the same SLURM_LOCALID.
std::optional<std::uint64_t> first_count(std::initializer_list<const char *> names) {
  for (const char *name : names)
    if (const auto count = parse_count(variable(name))) return count;
  return std::nullopt;
}

} // namespace

const char *toolkit_version() { return OCLKIT_VERSION; }

std::string variable(const char *name) {
  const char *value = std::getenv(name);
  return value ? value : "";
}

std::optional<std::uint64_t> parse_count(std::string_view text) {
  std::uint64_t count = 0;
  const char *end = text.data() + text.size();
  const auto result = std::from_chars(text.data(), end, count);
  if (result.ec != std::errc() || result.ptr != end) return std::nullopt;
  return count;
}

std::uint64_t count_variable(const char *name, std::uint64_t fallback, std::uint64_t most) {
  const std::string text = variable(name);
  if (text.empty()) return fallback;
  const auto count = parse_count(text);
  if (!count || *count == 0 || *count > most)
    throw Error(std::string(name) + " is '" + text + "', but must be a number from 1 to " + std::to_string(most));
  return *count;
}

std::string trimmed(std::string_view text) {
  constexpr std::string_view blanks(" \t\r\n\0", 5);
  const std::size_t first = text.find_first_not_of(blanks);
  if (first == std::string_view::npos) return {};
  return std::string(text.substr(first, text.find_last_not_of(blanks) + 1 - first));
}

bool mentions(std::string_view text, std::string_view part) {
  // Not tolower, which follows the application's locale.
  const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; };
  const auto same = [&](char a, char b) { return lower(a) == lower(b); };
  return part.empty() || std::search(text.begin(), text.end(), part.begin(), part.end(), same) != text.end();
}

bool serial() {
  static const bool on = is_on("OCLKIT_SERIAL");
  return on;
}

void log(const std::string &message) {
  if (is_on("OCLKIT_LOG")) std::fprintf(stderr, "oclkit: %s\n", message.c_str());
}

void warn(const std::string &message) { std::fprintf(stderr, "oclkit: warning: %s\n", message.c_str()); }

std::optional<std::uint64_t> local_rank() {
  return first_count({"OMPI_COMM_WORLD_LOCAL_RANK", "MV2_COMM_WORLD_LOCAL_RANK", "MPI_LOCALRANKID", "PMI_LOCAL_RANK",
                      "PALS_LOCAL_RANKID", "SLURM_LOCALID"});
}

std::optional<std::uint64_t> local_rank_count() {
  return first_count({"OMPI_COMM_WORLD_LOCAL_SIZE", "MV2_COMM_WORLD_LOCAL_SIZE", "MPI_LOCALNRANKS", "PMI_LOCAL_SIZE",
                      "PALS_LOCAL_SIZE"});
}

std::optional<std::uint64_t> job_rank() {
  return first_count(
      {"OMPI_COMM_WORLD_RANK", "MV2_COMM_WORLD_RANK", "PMIX_RANK", "PMI_RANK", "PALS_RANKID", "SLURM_PROCID"});
}

} // namespace oclkit::core
