#include "launch/races.hpp"

#include "devices/handle.hpp"

namespace oclkit::core {
namespace {

/// Whether two indices that differ only in `dimension` are certain to pass the guard.
bool two_pass(const std::vector<format::Node> &guard, const std::vector<Interval> &leaves, unsigned dimension) {
  WitnessSearch search(guard);
  format::BufferAccess goal;
  goal.guard = goal.begin = goal.end = static_cast<std::uint32_t>(guard.size() - 1);
  const auto finds = [&](const std::vector<Interval> &values) {
    for (std::size_t i = 0; i < guard.size(); ++i) search.set(i, values[i]);
    search.start();
    return search.find(goal, goal.guard, Interval::at(1));
  };
  if (!finds(leaves)) return false;
  std::vector<Interval> before = leaves, after = leaves;
  for (std::size_t i = 0; i < guard.size(); ++i) {
    if (guard[i].op != format::Node::Op::index) continue;
    before[i] = after[i] = search.found(i);
    if (guard[i].a != dimension) continue;
    before[i] = {leaves[i].low, search.found(i).low - 1};
    after[i] = {search.found(i).high + 1, leaves[i].high};
  }
  const auto is_possible = [&](const std::vector<Interval> &values) {
    return std::none_of(values.begin(), values.end(), [](const Interval &value) { return value.empty(); }) &&
           finds(values);
  };
  return is_possible(before) || is_possible(after);
}

} // namespace

void RaceCheck::check_each(const IndexSpace &space, const std::vector<BoundArgument> &arguments) {
  passed_.resize(kernel_.races.size());
  for (std::size_t position = 0; position < passed_.size(); ++position) {
    const format::Race &race = kernel_.races[position];
    std::uint64_t indices = 1, places = race.places;
    for (unsigned d = 0; d < kernel_.index_count(); ++d)
      indices *= race.dimensions >> d & 1 ? space.of_index(d).extent : 1;
    if (race.buffer >= 0)
      places *= arguments[race.buffer - kernel_.index_count()].bytes / kernel_.parameters[race.buffer].type.size;
    if (places == 0 || indices <= places) continue;

    std::vector<Interval> &leaves = passed_[position];
    bool is_known = leaves.size() == race.guard.size();
    leaves.resize(race.guard.size());
    for (std::size_t i = 0; i < leaves.size(); ++i) {
      if (race.guard[i].operand_count() != 0) continue;
      const Interval value = leaf_value(kernel_, race.guard[i], space, arguments);
      is_known &= value.low == leaves[i].low && value.high == leaves[i].high;
      leaves[i] = value;
    }
    if (!race.guard.empty() && (is_known || !two_pass(race.guard, leaves, __builtin_ctz(race.dimensions)))) continue;
    leaves.clear();
    throw Error(kernel_.name + " cannot run " + std::to_string(indices) + " indices: " + race.message,
                CL_INVALID_GLOBAL_WORK_SIZE);
  }
}

} // namespace oclkit::core
