// A Source or a Tree travels as CBOR, which unlike JSON can hold a path that is not UTF-8.
#include "frontend/fortran/source.hpp"

#include "format/json.hpp"
#include "frontend/fortran/tree.hpp"

namespace oclcc::fortran {

using oclkit::format::FormatError;
using oclkit::format::Json;

OCLKIT_JSON_STRUCT(SentinelLine, line, family, text)
OCLKIT_JSON_STRUCT(SourceFile, path, statement_lines, sentinels)
OCLKIT_JSON_STRUCT(DefinedModule, name, location)
OCLKIT_JSON_STRUCT(Dummy, parameter, is_data, has_descriptor, is_scalar, is_value, intent_in, intent_out)
OCLKIT_JSON_STRUCT(Names, linker_names, host)
OCLKIT_JSON_STRUCT(Procedure, name, linker_name, dummies, result, result_spelling, is_outermost, binds_c, scope)
OCLKIT_JSON_STRUCT(Global, name, linker_name, scope, location, type, spelling, is_foreign, is_constant, binds_c)
OCLKIT_JSON_STRUCT(Source, files, missing_includes, modules, used_modules, is_valid, lacks_module, module_files,
                   procedures, globals, scopes, declares_malloc)

OCLKIT_JSON_STRUCT(Symbol, kind, flags, name, linker_name, module, position, category, kind_number, type, block, size,
                   lower, upper, value, members)
OCLKIT_JSON_STRUCT(Tree::Error, line, text)

// A file has very many nodes, so they go as one list of numbers.
void add_numbers(const Node &node, std::vector<std::int64_t> &list) {
  list.insert(list.end(), {node.kind, node.begin, node.end, node.symbol, node.rank, node.type,
                           static_cast<std::int64_t>(node.children.size())});
  for (const Node &child : node.children) add_numbers(child, list);
}

void take_numbers(Node &node, const std::int64_t *&next) {
  std::tie(node.kind, node.begin, node.end, node.symbol, node.rank, node.type) =
      std::tie(next[0], next[1], next[2], next[3], next[4], next[5]);
  node.children.resize(next[6]);
  next += 7;
  for (Node &child : node.children) take_numbers(child, next);
}

OCLKIT_JSON_STRUCT(Tree, text, lines, files, errors, is_parsed, symbols)

std::string encode(const Tree &tree) {
  std::vector<std::int64_t> nodes;
  add_numbers(tree.root, nodes);
  std::string bytes;
  const auto *first = reinterpret_cast<const std::uint8_t *>(nodes.data());
  Json json = tree;
  json["nodes"] = Json::binary({first, first + nodes.size() * sizeof nodes[0]});
  Json::to_cbor(json, bytes);
  return bytes;
}

Tree decode_tree(const std::string &bytes) {
  const Json json = Json::from_cbor(bytes);
  Tree tree = json.get<Tree>();
  const auto *next = reinterpret_cast<const std::int64_t *>(json.at("nodes").get_binary().data());
  take_numbers(tree.root, next);
  return tree;
}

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
