#include "frontend/outline/work_space.hpp"

#include <llvm/ADT/SetOperations.h>

namespace oclcc::outline {
namespace {

Symbols find_varying(const File &file, ArrayRef<const Node *> code, Symbols varying) {
  for (size_t known = 0; std::exchange(known, varying.size()) != varying.size();)
    for (const Node *node : code)
      walk(*node, [&](const Node &part) {
        const bool is_loop = part.kind == Node::bounds || part.kind == Node::control;
        if (is_loop && mentions(part.children[1], varying)) varying.insert(part.children[0].symbol);
        if (is_contained({Node::assignment, Node::call_statement, Node::association}, part.kind) &&
            mentions(part, varying))
          set_union(varying, written_in(file, &part));
      });
  return varying;
}

/// The statements of the subroutine that has a dummy at a position; null if there is only an interface.
const Node *body_at(const Node &node, std::int64_t position) {
  const auto inner = find_if(node.children, [&](const Node &part) { return is_within(position, part); });
  if (inner == node.children.end() || inner->kind == Node::interface_block) return nullptr;
  const bool declares = inner == node.children.begin() ||
                        (inner->kind == Node::specification_part && none_of(inner->children, [&](const Node &part) {
                           return part.kind == Node::interface_block && is_within(position, part);
                         }));
  return node.kind == Node::subroutine && declares ? child(node, Node::execution_part) : body_at(*inner, position);
}

Usage usage_in_callee(const File &file, const Node &call, const Use &use, const Symbols &varying, unsigned calls_left) {
  const Symbol &callee = file.symbol(call.children[0]);
  Symbols indices;
  std::int32_t own = -1;
  bool has_index = false;
  for (const auto &[position, argument] : enumerate(drop_begin(call.children))) {
    const Node *keyword = child(argument, Node::keyword);
    std::int32_t dummy = -1;
    for (const auto &[place, member] : enumerate(callee.members))
      if (keyword ? file.symbol(member).name == file.text_of(*keyword) : place == position) dummy = member;
    if (is_within(use.parts[0].name->begin, argument))
      own = dummy;
    else if (mentions(argument, varying))
      has_index = true, indices.insert(dummy);
  }
  if (!has_index) return Usage::work_space;
  const Node *body = own < 0 || callee.has(Symbol::is_generic) || calls_left == 0
                         ? nullptr
                         : body_at(file.tree.root, file.symbol(own).position);
  return !body ? Usage::unknown
               : find_usage(file, body, indices, [&](const Use &inner) { return inner.root() == own; }, calls_left - 1);
}

} // namespace

Usage find_usage(const File &file, ArrayRef<const Node *> code, const Symbols &indices,
                 function_ref<bool(const Use &)> is_its, unsigned calls_left) {
  const Symbols varying = find_varying(file, code, indices);
  for (const Use &use : uses_in(file, code))
    for (const Part &part : is_its(use) ? use.parts : SmallVector<Part>())
      if (any_of(part.subscripts, [&](const Node &subscript) { return mentions(subscript, varying); }))
        return Usage::by_parts;
  Usage usage = Usage::work_space;
  for (const Node *node : code)
    walk(*node, [&](const Node &part) {
      const Node *call = part.kind == Node::call_statement ? child(part, Node::call) : nullptr;
      for (const Use &use : call ? uses_in(file, call) : std::vector<Use>())
        if (use.writes && is_its(use)) usage = std::max(usage, usage_in_callee(file, *call, use, varying, calls_left));
    });
  return usage;
}

} // namespace oclcc::outline
