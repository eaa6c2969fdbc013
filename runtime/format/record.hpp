// Records: the self-describing, checksummed containers inside every device object. See docs/object-format.md.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace oclkit::format {

/// The newest format that this release reads, and the one that it writes.
constexpr std::uint32_t version = 2;

/// A damaged, oversized or too new record. The message names the cause; the caller adds the file.
struct FormatError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

enum class RecordKind : std::uint32_t {
  unit = 1,   ///< one compiled source file
  module = 2, ///< the result of a device link
  seal = 3,   ///< ends a shared module; its manifest is the hash of every byte before it
  cache = 4,  ///< an entry of the runtime's on-disk cache
};

/// A checked view into bytes that the caller keeps alive.
struct Record {
  RecordKind kind;
  std::uint32_t version;
  std::string_view manifest;
  std::vector<std::string_view> blobs;
  std::string_view bytes; ///< the whole record
};

std::string write_record(RecordKind kind, std::string_view manifest, const std::vector<std::string_view> &blobs);

/// Reads the record that `bytes` starts with.
Record read_record(std::string_view bytes);

/// Reads every record in an object, archive or program, wherever a linker has put it.
std::vector<Record> find_records(std::string_view file);

/// The record to append to a shared module, so that damage to its machine code is found before it is loaded.
std::string seal(std::string_view file);

/// Throws if `file` ends with a seal that does not match it. `strip` removes seals, so none is no error.
void check_seal(std::string_view file);

/// 32 hexadecimal digits of XXH3-128.
std::string content_hash(std::string_view bytes);

} // namespace oclkit::format
