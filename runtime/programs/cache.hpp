// The on-disk cache. Nothing here takes a lock or fails: any trouble is a miss.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace oclkit::core {

/// A hash of the parts and of the toolkit's version.
std::string cache_key(const std::vector<std::string_view> &parts);

/// The parts that were stored under `key`, if they are intact.
std::optional<std::vector<std::string>> cache_load(const std::string &key);

/// False if OCLKIT_CACHE is `off` or `read-only`. Throws if it is none of those nor `on`.
bool cache_stores();

/// Warns once in a process if the directory cannot be written.
void cache_store(const std::string &key, const std::vector<std::string_view> &parts);

/// Empty if no variable names one.
std::string cache_directory();

} // namespace oclkit::core
