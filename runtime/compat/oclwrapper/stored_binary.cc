#include "stored_binary.hpp"

#include "format/record.hpp"

#include <cstring>

namespace oclkit_wrapper {
namespace {

namespace format = oclkit::format;
using oclkit::Error;

// It ends the record, so that one whose start is damaged is not taken for a bare binary.
constexpr std::string_view end_mark = "the end of a file from storeBinary";

/// A file that is cut inside the magic number counts too.
bool has_magic(std::string_view file, std::string_view magic) {
  return file.substr(0, magic.size()) == magic.substr(0, file.size());
}

// PoCL aborts on a binary that is cut short. Its formats 9 (PoCL 3.1) and 11 (5.0) are a header, then files and kernels
// that start with their sizes.
bool is_cut_pocl_binary(std::string_view binary) {
  constexpr std::size_t version_at = 16, kernels_at = 20, files_at = 32;
  const auto number = [&](auto value, std::size_t at) { return std::memcpy(&value, &binary[at], sizeof value), value; };
  const std::uint32_t version = binary.size() < kernels_at ? 9 : number(std::uint32_t{}, version_at);
  const std::size_t header_size = version == 9 ? 77 : 85;
  if (version != 9 && version != 11) return false;
  if (binary.size() < header_size) return true;
  const std::uint64_t files = number(std::uint32_t{}, files_at), kernels = number(std::uint32_t{}, kernels_at);
  for (std::uint64_t part = 0, at = header_size; part < files + kernels; ++part) {
    if (binary.size() - at < sizeof at) return true;
    const auto size = number(std::uint64_t{}, at);
    if (part < files) at += sizeof at; // only a kernel's size counts itself
    if (size == 0 || size > binary.size() - at) return true;
    at += size;
  }
  return false;
}

std::string_view bare_binary(std::string_view file, const oclkit::core::DeviceInfo &device) {
  if (!has_magic(file, {"poclbin\0", 8})) return file;
  if (!device.is_pocl()) throw Error("it is PoCL's", CL_INVALID_BINARY);
  if (is_cut_pocl_binary(file)) throw Error("it is cut short", CL_INVALID_BINARY);
  return file;
}

} // namespace

std::string wrap_binary(std::string_view binary, const oclkit::core::DeviceInfo &device) {
  return format::write_record(format::RecordKind::cache, device.platform_name, {binary, end_mark});
}

std::string_view unwrap_binary(std::string_view file, const oclkit::core::DeviceInfo &device) try {
  const std::string magic = wrap_binary("", device).substr(0, 8);
  if (!has_magic(file, magic) && file.find(end_mark) == std::string_view::npos) return bare_binary(file, device);
  const format::Record record = format::read_record(file);
  if (record.blobs.size() != 2 || record.blobs[1] != end_mark)
    throw format::FormatError("it is another of OclKit's files");
  if (record.manifest != device.platform_name)
    throw format::FormatError("it is for the platform '" + std::string(record.manifest) + "'");
  return record.blobs[0];
} catch (const format::FormatError &error) {
  throw Error(error.what(), CL_INVALID_BINARY);
}

} // namespace oclkit_wrapper
