// How both manifests write a footprint. Private to this directory.
#pragma once

#include "format/footprint.hpp"
#include "format/json.hpp"

namespace oclkit::format {

OCLKIT_JSON_ENUM(Node::Op, "constant", "unknown", "argument", "present", "index", "range_begin", "range_size",
                 "group_size", "counter", "power", "add", "subtract", "multiply", "divide", "remainder", "shift_right",
                 "bit_and", "bit_or", "bit_xor", "less", "equal", "select")

// There are many nodes, so each is an array without keys.
inline void to_json(Json &json, const Node &node) {
  json = Json::array({node.op, node.bits, node.a, node.b, node.c, node.value});
}

inline void from_json(const Json &json, Node &node) {
  node = {json.at(0), json.at(1), json.at(2), json.at(3), json.at(4), json.at(5)};
}

OCLKIT_JSON_STRUCT(BufferAccess, parameter, guard, begin, end, align, writes, location, member, is_in_export)
OCLKIT_JSON_STRUCT(Footprint, nodes, accesses)

} // namespace oclkit::format
