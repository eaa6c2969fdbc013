#include "launch/witness.hpp"

namespace oclkit::core {
namespace {

// A search that goes past these gives up, and the launch goes ahead.
constexpr int tries_for_an_access = 64;
constexpr std::int64_t steps_for_a_launch = 200'000;

bool is_variable(const format::Node &node) {
  return node.op == format::Node::Op::index || node.op == format::Node::Op::counter;
}

} // namespace

void WitnessSearch::start() {
  for (std::size_t i = 0; i < nodes_.size(); ++i)
    if (nodes_[i].operand_count() != 0) whole_[i] = interval_of(nodes_[i], whole_.data());
  steps_left_ = steps_for_a_launch;
}

bool WitnessSearch::find(const format::BufferAccess &access, std::uint32_t node, Interval wanted) {
  return steps_left_ >= 0 && aim(access, node, wanted) && explore(0);
}

bool WitnessSearch::may_find(const format::BufferAccess &access, std::uint32_t node, Interval wanted) {
  if (!aim(access, node, wanted)) return false;
  steps_left_ -= static_cast<std::int64_t>(needed_.size());
  return steps_left_ < 0 || narrow(levels_[0]);
}

// Sets up the first level. False if it is plain that there is no witness.
bool WitnessSearch::aim(const format::BufferAccess &access, std::uint32_t node, Interval wanted) {
  if ((whole_[node] & wanted).empty() || (whole_[access.guard] & Interval::at(1)).empty()) return false;
  guard_ = access.guard;
  goal_ = node;
  wanted_ = wanted;
  tries_left_ = tries_for_an_access;
  list_needed(access);
  if (levels_.empty()) levels_.emplace_back(nodes_.size());
  for (const std::uint32_t i : needed_) levels_[0][i] = whole_[i];
  levels_[0][guard_] = Interval::at(1);
  levels_[0][goal_] = levels_[0][goal_] & wanted;
  return !levels_[0][goal_].empty();
}

void WitnessSearch::list_needed(const format::BufferAccess &access) {
  needed_.clear();
  marks_.assign(std::max({access.guard, access.begin, access.end}) + 1, 0);
  marks_[access.guard] = marks_[access.begin] = marks_[access.end] = 1;
  for (auto i = static_cast<std::uint32_t>(marks_.size()); i-- > 0;) {
    if (!marks_[i]) continue;
    needed_.push_back(i);
    const std::uint32_t operands[] = {nodes_[i].a, nodes_[i].b, nodes_[i].c};
    for (unsigned n = 0; n < nodes_[i].operand_count(); ++n) marks_[operands[n]] = 1;
  }
}

// Goes from results to operands and back, until little more is learned. False if there can be no witness.
bool WitnessSearch::narrow(std::vector<Interval> &values) const {
  constexpr int most_rounds = 3;
  bool changed = true;
  for (int round = 0; round < most_rounds && changed; ++round) {
    for (const std::uint32_t i : needed_)
      if (!narrow_operands(nodes_, nodes_[i], values[i], values.data())) return false;
    changed = false;
    for (auto i = needed_.rbegin(); i != needed_.rend(); ++i) {
      if (nodes_[*i].operand_count() == 0) continue;
      const Interval before = values[*i], after = before & interval_of(nodes_[*i], values.data());
      if (after.empty()) return false;
      changed |= after.low != before.low || after.high != before.high;
      values[*i] = after;
    }
  }
  return true;
}

// An affine offset is greatest or least at the ends of what the guards leave. Their neighbours serve guards such as
// `(i + j) % 2 == colour`.
bool WitnessSearch::explore(std::size_t depth) {
  steps_left_ -= static_cast<std::int64_t>(needed_.size());
  if (--tries_left_ < 0 || !narrow(levels_[depth])) return false;
  const auto open = std::find_if(needed_.rbegin(), needed_.rend(), [&](std::uint32_t i) {
    return is_variable(nodes_[i]) && !levels_[depth][i].is_point();
  });
  if (open == needed_.rend()) return confirm(levels_[depth]);
  if (levels_.size() == depth + 1) levels_.emplace_back(nodes_.size());
  const auto [low, high] = levels_[depth][*open];
  const Wide choices[] = {high, low, high - 1, low + 1};
  for (int n = 0; n < 4 && n <= high - low; ++n) {
    for (const std::uint32_t i : needed_) levels_[depth + 1][i] = levels_[depth][i];
    levels_[depth + 1][*open] = Interval::at(choices[n]);
    if (explore(depth + 1)) return true;
  }
  return false;
}

bool WitnessSearch::confirm(const std::vector<Interval> &values) {
  found_ = whole_;
  for (auto i = needed_.rbegin(); i != needed_.rend(); ++i)
    if (is_variable(nodes_[*i]))
      found_[*i] = values[*i];
    else if (nodes_[*i].operand_count() != 0)
      found_[*i] = interval_of(nodes_[*i], found_.data());
  return found_[guard_].is(1) && found_[goal_].low >= wanted_.low && found_[goal_].high <= wanted_.high;
}

} // namespace oclkit::core
