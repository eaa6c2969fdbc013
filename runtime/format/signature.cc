#include "format/signature.hpp"

#include <algorithm>
#include <limits>
#include <memory_resource>

namespace oclkit::format {

std::string Location::text(bool with_column) const {
  std::string text = file;
  if (line != 0) text += ":" + std::to_string(line);
  if (with_column && column != 0) text += ":" + std::to_string(column);
  return text;
}

std::optional<std::int64_t> evaluate(const Extent &extent, const std::vector<std::int64_t> &parameters) {
  // Each launch comes here, and should not allocate.
  std::int64_t room[32];
  std::pmr::monotonic_buffer_resource memory(room, sizeof room);
  std::pmr::vector<std::int64_t> stack(&memory);
  for (const Term &term : extent) {
    if (term.op == Term::Op::constant) {
      stack.push_back(term.value);
      continue;
    }
    if (term.op == Term::Op::parameter) {
      if (static_cast<std::uint64_t>(term.value) >= parameters.size()) return std::nullopt;
      stack.push_back(parameters[term.value]);
      continue;
    }
    if (stack.size() < 2) return std::nullopt;
    const std::int64_t right = stack.back();
    stack.pop_back();
    std::int64_t &left = stack.back();
    bool failed = false;
    switch (term.op) {
    case Term::Op::add: failed = __builtin_add_overflow(left, right, &left); break;
    case Term::Op::subtract: failed = __builtin_sub_overflow(left, right, &left); break;
    case Term::Op::multiply: failed = __builtin_mul_overflow(left, right, &left); break;
    case Term::Op::divide:
      failed = right == 0 || (right == -1 && left == std::numeric_limits<std::int64_t>::min());
      if (!failed) left /= right;
      break;
    default: left = std::max(left, right);
    }
    if (failed) return std::nullopt;
  }
  return stack.size() == 1 ? std::optional(stack.back()) : std::nullopt;
}

} // namespace oclkit::format
