// A Source travels as CBOR, which unlike JSON can hold a path that is not UTF-8.
#include "frontend/fortran/source.hpp"

#include "format/json.hpp"

namespace oclcc::fortran {

using oclkit::format::FormatError;
using oclkit::format::Json;

OCLKIT_JSON_STRUCT(SentinelLine, line, family, text)
OCLKIT_JSON_STRUCT(SourceFile, path, statement_lines, sentinels)
OCLKIT_JSON_STRUCT(DefinedModule, name, location)
OCLKIT_JSON_STRUCT(Dummy, parameter, is_data, has_descriptor, is_scalar, is_value, intent_in, intent_out)
OCLKIT_JSON_STRUCT(Names, linker_names, host)
OCLKIT_JSON_STRUCT(Procedure, name, linker_name, dummies, result, result_spelling, is_outermost, binds_c,
                   has_allocatable_result, scope)
OCLKIT_JSON_STRUCT(Global, name, linker_name, scope, location, type, spelling, is_foreign, is_constant, is_allocatable,
                   binds_c)
OCLKIT_JSON_STRUCT(Source, files, missing_includes, modules, used_modules, is_valid, lacks_module, module_files,
                   procedures, globals, scopes, declares_malloc)

std::string encode(const Source &source) {
  oclkit::format::MemberTable table;
  Json json = source;
  json["member_lists"] = std::move(table.written);
  std::string bytes;
  Json::to_cbor(json, bytes);
  return bytes;
}

Source decode_source(const std::string &bytes) {
  const Json json = Json::from_cbor(bytes);
  oclkit::format::MemberTable table;
  for (const Json &list : json.at("member_lists")) table.read.push_back(list.get<oclkit::format::Members>());
  return json.get<Source>();
}

} // namespace oclcc::fortran
