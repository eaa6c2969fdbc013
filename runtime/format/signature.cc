#include "format/signature.hpp"

#include "format/record.hpp"

#include <algorithm>
#include <limits>
#include <memory_resource>

namespace oclkit::format {
namespace {

std::string summary_of(const Type &type) {
  std::string text = type.name + '\0' + type.mangled + type.members.id();
  for (const std::uint64_t number : {type.size, type.align, type.count, static_cast<std::uint64_t>(type.kind),
                                     static_cast<std::uint64_t>(type.space)})
    text += " " + std::to_string(number);
  for (const Type &element : type.element) text += "[" + summary_of(element) + "]";
  return text;
}

} // namespace

struct Members::Shared {
  std::vector<Member> list;
  std::string id;
  unsigned depth = 0;
  bool hold_pointers = false, hold_descriptors = false;
};

void Members::push_back(Member member) {
  if (shared_.use_count() != 1) shared_ = std::make_shared<Shared>(shared());
  shared_->id = content_hash(shared_->id + member.name + '\0' + std::to_string(member.offset) + " " +
                             std::to_string(member.bit_width) + (member.hidden ? "- " : " ") + summary_of(member.type));
  shared_->depth = std::max(shared_->depth, 1 + member.type.depth());
  shared_->hold_pointers |= member.type.holds_pointers();
  shared_->hold_descriptors |= member.type.holds_descriptors();
  shared_->list.push_back(std::move(member));
}

const Members::Shared &Members::shared() const {
  // It is never destroyed, so the destructors of static objects may still read types.
  static const Shared *const none = new Shared();
  return shared_ ? *shared_ : *none;
}

const std::vector<Member> &Members::list() const { return shared().list; }
std::vector<Member>::const_iterator Members::begin() const { return list().begin(); }
std::vector<Member>::const_iterator Members::end() const { return list().end(); }
const Member &Members::operator[](std::size_t position) const { return list()[position]; }
std::size_t Members::size() const { return list().size(); }
const std::string &Members::id() const { return shared().id; }
unsigned Members::depth() const { return shared().depth; }
bool Members::hold_pointers() const { return shared().hold_pointers; }
bool Members::hold_descriptors() const { return shared().hold_descriptors; }

std::size_t shape_count(const std::vector<Parameter> &parameters) {
  std::size_t count = 0;
  for (const Parameter &parameter : parameters) count += parameter.rank == 0 ? 0 : 1 + 2 * std::size_t{parameter.rank};
  return count;
}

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
