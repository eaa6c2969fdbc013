#include "format/record.hpp"

#include <cstring>

#define XXH_INLINE_ALL
#include <xxhash.h>

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "records are little-endian");

namespace oclkit::format {
namespace {

struct Header {
  std::uint64_t magic;
  std::uint32_t version;
  RecordKind kind;
  std::uint64_t length;   // of the payload
  std::uint64_t checksum; // of the payload, seeded with the kind
};

constexpr std::size_t max_parts = 1 << 20;

// "\x89OCLKIT\n". Programs that link this file get searched for records, so the constant must not appear in them.
std::uint64_t magic() {
  static const volatile std::uint64_t inverted = ~0x0a54494b4c434f89ULL;
  return ~inverted;
}

template <class T> std::string_view bytes_of(const T &value) {
  return {reinterpret_cast<const char *>(&value), sizeof value};
}

std::uint64_t checksum(RecordKind kind, std::string_view payload) {
  return XXH3_64bits_withSeed(payload.data(), payload.size(), static_cast<std::uint32_t>(kind));
}

std::size_t padded(std::size_t size) { return (size + 7) / 8 * 8; }

void append_part(std::string &payload, std::string_view part) {
  payload += bytes_of(std::uint64_t{part.size()});
  payload += part;
  payload.resize(padded(payload.size()));
}

std::string_view take_part(std::string_view &payload) {
  std::uint64_t size = 0;
  if (payload.size() < sizeof size) throw FormatError("damaged record: a part has no length");
  std::memcpy(&size, payload.data(), sizeof size);
  payload.remove_prefix(sizeof size);
  if (size > payload.size() || padded(size) > payload.size()) throw FormatError("damaged record: a part is cut short");
  const std::string_view part = payload.substr(0, size);
  payload.remove_prefix(padded(size));
  return part;
}

} // namespace

std::string write_record(RecordKind kind, std::string_view manifest, const std::vector<std::string_view> &blobs) {
  std::string payload;
  append_part(payload, manifest);
  for (const std::string_view blob : blobs) append_part(payload, blob);
  const Header header{magic(), version, kind, payload.size(), checksum(kind, payload)};
  return std::string(bytes_of(header)) + payload;
}

Record read_record(std::string_view bytes) {
  Header header{};
  if (bytes.size() < sizeof header) throw FormatError("damaged record: it is cut short");
  std::memcpy(&header, bytes.data(), sizeof header);
  if (header.magic != magic()) throw FormatError("damaged record: wrong magic number");
  if (header.version == 0) throw FormatError("damaged record: format version 0");
  if (header.version > version)
    throw FormatError("it has format version " + std::to_string(header.version) + ", newer than the version " +
                      std::to_string(version) + " that this OclKit reads; upgrade OclKit, or rebuild it");
  if (header.length > bytes.size() - sizeof header) throw FormatError("damaged record: it is cut short");
  std::string_view payload = bytes.substr(sizeof header, header.length);
  if (checksum(header.kind, payload) != header.checksum) throw FormatError("damaged record: wrong checksum");

  Record record{header.kind, header.version, take_part(payload), {}, bytes.substr(0, sizeof header + header.length)};
  while (!payload.empty()) {
    if (record.blobs.size() == max_parts) throw FormatError("the record has too many parts");
    record.blobs.push_back(take_part(payload));
  }
  return record;
}

std::vector<Record> find_records(std::string_view file) {
  const std::uint64_t mark = magic();
  std::vector<Record> records;
  for (auto at = file.find(bytes_of(mark)); at != std::string_view::npos; at = file.find(bytes_of(mark), at)) {
    records.push_back(read_record(file.substr(at)));
    at += records.back().bytes.size();
  }
  return records;
}

std::string seal(std::string_view file) { return write_record(RecordKind::seal, content_hash(file), {}); }

void check_seal(std::string_view file) {
  const std::vector<Record> records = find_records(file);
  if (records.empty() || records.back().kind != RecordKind::seal) return;
  const Record &last = records.back();
  if (content_hash(file.substr(0, last.bytes.data() - file.data())) != last.manifest)
    throw FormatError("damaged module: wrong checksum");
}

std::string content_hash(std::string_view bytes) {
  XXH128_canonical_t hash;
  XXH128_canonicalFromHash(&hash, XXH3_128bits(bytes.data(), bytes.size()));
  std::string text;
  for (const unsigned char byte : hash.digest) {
    text += "0123456789abcdef"[byte >> 4];
    text += "0123456789abcdef"[byte & 15];
  }
  return text;
}

} // namespace oclkit::format
