// A set of bytes.
#pragma once

#include <algorithm>
#include <map>

namespace oclkit::core {

class ByteRanges {
public:
  using Map = std::map<std::size_t, std::size_t>; ///< the ends of ranges, by their starts

  bool empty() const { return ranges_.empty(); }

  void add(std::size_t begin, std::size_t end) {
    auto next = ranges_.upper_bound(begin);
    if (next != ranges_.begin() && std::prev(next)->second >= begin) begin = (--next)->first;
    for (; next != ranges_.end() && next->first <= end; next = ranges_.erase(next)) end = std::max(end, next->second);
    ranges_.emplace_hint(next, begin, end);
  }

  /// The part must lie within one range.
  void remove(std::size_t begin, std::size_t end) {
    const auto [first, last] = *std::prev(ranges_.upper_bound(begin));
    ranges_.erase(first);
    if (first < begin) ranges_.emplace(first, begin);
    if (end < last) ranges_.emplace(end, last);
  }

  Map within(std::size_t begin, std::size_t end) const {
    Map found;
    auto next = ranges_.upper_bound(begin);
    if (next != ranges_.begin() && std::prev(next)->second > begin) --next;
    for (; next != ranges_.end() && next->first < end; ++next)
      found.emplace(std::max(next->first, begin), std::min(next->second, end));
    return found;
  }

  bool has(std::size_t byte) const {
    const auto next = ranges_.upper_bound(byte);
    return next != ranges_.begin() && byte < std::prev(next)->second;
  }

private:
  Map ranges_;
};

} // namespace oclkit::core
