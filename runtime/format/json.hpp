// How the parts that both manifests share are written as JSON. Private to this directory.
// A missing key reads as the member's default, so a new member with a harmless default needs no new format version.
#pragma once

#include "format/record.hpp"
#include "format/signature.hpp"

#include <nlohmann/json.hpp>

#include <map>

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
OCLKIT_JSON_ENUM(Role, "index", "value", "buffer", "local", "sum", "min", "max", "image", "sampler", "product", "and",
                 "or", "xor", "eqv", "custom")
OCLKIT_JSON_ENUM(Language, "c", "opencl", "fortran", "c++")

inline void require(bool condition, const char *what) {
  if (!condition) throw FormatError(std::string("damaged manifest: ") + what);
}

/// The lists of members in the manifest that this thread is writing or reading. Each is stored once, after those that
/// it refers to. nlohmann's conversions take no context, so they find the table through `current`.
struct MemberTable {
  static inline thread_local MemberTable *current = nullptr;

  MemberTable() { current = this; }
  ~MemberTable() { current = nullptr; }
  MemberTable(const MemberTable &) = delete;
  MemberTable &operator=(const MemberTable &) = delete;

  Json written = Json::array();
  std::map<std::string, std::size_t> positions; ///< in `written`, by id
  std::vector<Members> read;
};

inline void to_json(Json &json, const Member &value);
inline void from_json(const Json &json, Member &value);
inline void to_json(Json &json, const Members &value);
inline void from_json(const Json &json, Members &value);

OCLKIT_JSON_STRUCT(Location, file, line, column)
OCLKIT_JSON_STRUCT(Type, kind, name, size, align, count, element, members, space, mangled)
OCLKIT_JSON_STRUCT(Member, name, offset, bit_width, type, hidden)
OCLKIT_JSON_STRUCT(Term, op, value)
OCLKIT_JSON_STRUCT(Parameter, name, spelling, role, type, space, read_only, pointees, address_is_stored, extents, count,
                   operation, thunks, is_offset, rank, is_contiguous)

inline void to_json(Json &json, const Members &value) {
  json = Json::array();
  if (value.empty()) return;
  MemberTable &table = *MemberTable::current;
  if (!table.positions.count(value.id())) {
    table.written.push_back(Json(value.list()));
    table.positions[value.id()] = table.written.size() - 1;
  }
  json = table.positions[value.id()];
}

/// A position in the table, or the list itself.
inline void from_json(const Json &json, Members &value) {
  if (json.is_number_unsigned()) {
    require(json < MemberTable::current->read.size(), "a struct's members are missing");
    value = MemberTable::current->read[json.get<std::size_t>()];
    return;
  }
  for (Member &member : json.get<std::vector<Member>>()) value.push_back(std::move(member));
  require(value.depth() <= max_type_depth, "a type is nested too deeply");
}

/// Each dimension of an array takes two levels.
constexpr int max_manifest_depth = 2 * max_type_depth + 16;
constexpr std::size_t max_manifest_size = std::size_t{256} << 20;

// Not a callback of the parser: with one, it takes quadratic time over an array of objects.
inline void limit_depth(const Json &json, int depth = 0) {
  if (depth > max_manifest_depth)
    throw FormatError("the manifest is nested more than " + std::to_string(max_manifest_depth) + " deep");
  if (json.is_structured())
    for (const Json &part : json) limit_depth(part, depth + 1);
}

inline void limit_size(std::string_view manifest) {
  if (manifest.size() > max_manifest_size)
    throw FormatError("the manifest is larger than " + std::to_string(max_manifest_size >> 20) + " MiB");
}

/// It refuses what could not be read back.
template <class Manifest>
std::string write_manifest(RecordKind kind, const Manifest &manifest, const std::vector<std::string> &blobs) {
  MemberTable table;
  Json json = manifest;
  json["member_lists"] = std::move(table.written);
  limit_depth(json);
  // File names need not be UTF-8. They serve only in messages.
  const std::string text = json.dump(-1, ' ', false, Json::error_handler_t::replace);
  limit_size(text);
  return write_record(kind, text, {blobs.begin(), blobs.end()});
}

template <class Manifest> Manifest read_manifest(const Record &record) {
  limit_size(record.manifest);
  try {
    const Json json = Json::parse(record.manifest);
    limit_depth(json);
    MemberTable table;
    if (json.contains("member_lists"))
      for (const Json &list : json["member_lists"]) table.read.push_back(list.get<Members>());
    return json.template get<Manifest>();
  } catch (const Json::exception &error) {
    throw FormatError(std::string("damaged manifest: ") + error.what());
  }
}

} // namespace oclkit::format
