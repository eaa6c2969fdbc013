// What the fuzz targets share. Each is linked with libFuzzer by bin/fuzz, and with seeded.cc by `scons tests`.
#pragma once

#include "format/record.hpp"

#include <cstdio>
#include <cstdlib>
#include <cstring>

#include <xxhash.h>

/// Returns whether the parser accepted the input. Aborts if a property does not hold.
bool try_input(std::string_view input);

#define PROPERTY(condition)                                                                                            \
  ((condition) ? void() : (std::fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #condition), std::abort()))

/// Splits at each NUL.
inline std::vector<std::string_view> pieces(std::string_view input) {
  std::vector<std::string_view> found;
  for (std::size_t start = 0, end = 0; start <= input.size(); start = end + 1) {
    end = std::min(input.find('\0', start), input.size());
    found.push_back(input.substr(start, end - start));
  }
  return found;
}

/// Any bytes under a header with the right length and checksum, which mutation alone would never find.
inline std::string with_header(oclkit::format::RecordKind kind, std::string_view payload) {
  const std::uint64_t tail[] = {payload.size(),
                                XXH3_64bits_withSeed(payload.data(), payload.size(), static_cast<unsigned>(kind))};
  std::string record = oclkit::format::write_record(kind, "", {}).substr(0, 16);
  return record.append(reinterpret_cast<const char *>(tail), sizeof tail).append(payload);
}
