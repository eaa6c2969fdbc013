#include "format/footprint.hpp"

#include "format/record.hpp"

#include <algorithm>
#include <tuple>

namespace oclkit::format {
namespace {

bool is_buffer(const std::vector<Parameter> &parameters, std::size_t position) {
  return position < parameters.size() &&
         (parameters[position].role == Role::buffer || parameters[position].is_reduction());
}

bool is_in_value(const std::vector<Parameter> &parameters, std::size_t position, std::uint64_t end) {
  return position < parameters.size() && parameters[position].role == Role::value &&
         end <= parameters[position].type.size;
}

bool is_valid(const Node &node, std::size_t position, const std::vector<Parameter> &parameters) {
  const std::uint32_t operands[] = {node.a, node.b, node.c};
  if (node.bits < 1 || node.bits > 64) return false;
  if (node.op == Node::Op::argument)
    return node.bits % 8 == 0 && is_in_value(parameters, node.a, std::uint64_t{node.b} + node.bits / 8);
  if (node.op == Node::Op::present) return is_buffer(parameters, node.a);
  if (node.op == Node::Op::index && node.a < parameters.size() && parameters[node.a].role == Role::index) return true;
  if (node.op >= Node::Op::index && node.op <= Node::Op::group_size) return node.a < 3;
  return std::all_of(operands, operands + node.operand_count(), [&](std::uint32_t one) { return one < position; });
}

} // namespace

bool operator==(const Footprint &a, const Footprint &b) {
  const auto same_node = [](const Node &x, const Node &y) {
    return std::tie(x.op, x.bits, x.a, x.b, x.c, x.value) == std::tie(y.op, y.bits, y.a, y.b, y.c, y.value);
  };
  const auto same_access = [](const BufferAccess &x, const BufferAccess &y) {
    return std::tie(x.parameter, x.member, x.is_in_export, x.guard, x.begin, x.end, x.align, x.writes,
                    x.location.line) ==
           std::tie(y.parameter, y.member, y.is_in_export, y.guard, y.begin, y.end, y.align, y.writes, y.location.line);
  };
  return std::equal(a.nodes.begin(), a.nodes.end(), b.nodes.begin(), b.nodes.end(), same_node) &&
         std::equal(a.accesses.begin(), a.accesses.end(), b.accesses.begin(), b.accesses.end(), same_access);
}

void check_footprint(const Footprint &footprint, const std::vector<Parameter> &parameters,
                     const std::vector<std::uint64_t> &export_sizes) {
  const auto has_its_pointer = [&](const BufferAccess &access) {
    if (access.member < 0) return !access.is_in_export && is_buffer(parameters, access.parameter);
    const std::uint64_t end = access.member + sizeof(void *);
    if (!access.is_in_export) return is_in_value(parameters, access.parameter, end);
    return access.parameter < export_sizes.size() && end <= export_sizes[access.parameter];
  };
  const std::size_t count = footprint.nodes.size();
  bool valid = count <= Footprint::max_nodes && footprint.accesses.size() <= Footprint::max_accesses;
  for (std::size_t i = 0; i < count; ++i) valid &= is_valid(footprint.nodes[i], i, parameters);
  for (const BufferAccess &access : footprint.accesses)
    valid &= has_its_pointer(access) && std::max({access.guard, access.begin, access.end}) < count && access.align != 0;
  if (!valid) throw FormatError("damaged manifest: a footprint refers to something that the kernel does not have");
}

} // namespace oclkit::format
