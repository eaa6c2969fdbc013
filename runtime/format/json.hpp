// How the parts that both manifests share are written as JSON. Private to this directory.
// A missing key reads as the member's default, so a new member with a harmless default needs no new format version.
#pragma once

#include "format/record.hpp"
#include "format/signature.hpp"

#include <nlohmann/json.hpp>

namespace oclkit::format {

using Json = nlohmann::json;

/// Stores an enumeration by name, given the names in order. nlohmann's macro would read an unknown name as the first.
/// The list is never destroyed, since a static object's destructor may launch a kernel.
#define OCLKIT_JSON_ENUM(Enum, ...)                                                                                    \
  inline const std::vector<std::string> &names_of(Enum) {                                                              \
    static const auto *const names = new std::vector<std::string>{__VA_ARGS__};                                        \
    return *names;                                                                                                     \
  }                                                                                                                    \
  inline void to_json(Json &json, Enum value) { json = names_of(value).at(static_cast<std::size_t>(value)); }          \
  inline void from_json(const Json &json, Enum &value) { value = static_cast<Enum>(position(names_of(value), json)); }

#define OCLKIT_JSON_WRITE(member) json[#member] = value.member;
#define OCLKIT_JSON_READ(member)                                                                                       \
  if (const auto found = json.find(#member); found != json.end()) found->get_to(value.member);
#define OCLKIT_JSON_STRUCT(Struct, ...)                                                                                \
  inline void to_json(Json &json, const Struct &value) {                                                               \
    NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(OCLKIT_JSON_WRITE, __VA_ARGS__))                                          \
  }                                                                                                                    \
  inline void from_json(const Json &json, Struct &value) {                                                             \
    if (!json.is_object()) throw FormatError("damaged manifest: a " #Struct " is not an object");                      \
    NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(OCLKIT_JSON_READ, __VA_ARGS__))                                           \
  }

inline std::size_t position(const std::vector<std::string> &names, const Json &json) {
  const auto found = std::find(names.begin(), names.end(), json.get<std::string>());
  if (found == names.end()) throw FormatError("damaged manifest: unknown word '" + json.get<std::string>() + "'");
  return found - names.begin();
}

OCLKIT_JSON_ENUM(TypeKind, "void", "bool", "signed", "unsigned", "floating", "complex", "vector", "array", "struct",
                 "union", "pointer", "opaque")
OCLKIT_JSON_ENUM(Space, "private", "global", "constant", "local")
OCLKIT_JSON_ENUM(Term::Op, "constant", "parameter", "add", "subtract", "multiply", "divide", "max")
OCLKIT_JSON_ENUM(Role, "index", "value", "buffer", "local", "sum", "min", "max", "image", "sampler")
OCLKIT_JSON_ENUM(Language, "c", "opencl", "fortran")

inline void to_json(Json &json, const Member &value);
inline void from_json(const Json &json, Member &value);

OCLKIT_JSON_STRUCT(Location, file, line, column)
OCLKIT_JSON_STRUCT(Type, kind, name, size, align, count, element, members, space)
OCLKIT_JSON_STRUCT(Member, name, offset, bit_width, type)
OCLKIT_JSON_STRUCT(Term, op, value)
OCLKIT_JSON_STRUCT(Parameter, name, spelling, role, type, space, read_only, extents, count)

constexpr int max_manifest_depth = 256;
constexpr std::size_t max_manifest_size = std::size_t{256} << 20;

// Not a callback of the parser: with one, it takes quadratic time over an array of objects.
inline void limit_depth(const Json &json, int depth = 0) {
  if (depth > max_manifest_depth)
    throw FormatError("the manifest is nested more than " + std::to_string(max_manifest_depth) + " deep");
  if (json.is_structured())
    for (const Json &part : json) limit_depth(part, depth + 1);
}

template <class Manifest>
std::string write_manifest(RecordKind kind, const Manifest &manifest, const std::vector<std::string> &blobs) {
  // File names need not be UTF-8. They serve only in messages.
  return write_record(kind, Json(manifest).dump(-1, ' ', false, Json::error_handler_t::replace),
                      {blobs.begin(), blobs.end()});
}

template <class Manifest> Manifest read_manifest(const Record &record) {
  if (record.manifest.size() > max_manifest_size)
    throw FormatError("the manifest is larger than " + std::to_string(max_manifest_size >> 20) + " MiB");
  try {
    const Json json = Json::parse(record.manifest);
    limit_depth(json);
    return json.template get<Manifest>();
  } catch (const Json::exception &error) {
    throw FormatError(std::string("damaged manifest: ") + error.what());
  }
}

inline void require(bool condition, const char *what) {
  if (!condition) throw FormatError(std::string("damaged manifest: ") + what);
}

} // namespace oclkit::format
