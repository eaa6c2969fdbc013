// The indices of a launch.
#pragma once

#include <oclkit/abi_tag.hpp>
#include <oclkit/error.hpp>

#include <array>
#include <cstdint>
#include <type_traits>

namespace oclkit {

inline constexpr unsigned max_dimensions = 7;

namespace detail {
template <class Type>
inline constexpr bool is_whole = (std::is_integral_v<Type> && !std::is_same_v<Type, bool>) ||
                                 (std::is_enum_v<Type> && std::is_convertible_v<Type, long>);
template <class... Type>
using IfWhole =
    std::enable_if_t<(sizeof...(Type) >= 1 && sizeof...(Type) <= max_dimensions) && (is_whole<Type> && ...), int>;
} // namespace detail

/// One to seven integers of any types, the first being x.
struct OCLKIT_ABI_1 Point {
  unsigned dimensions = 0;
  std::array<std::int64_t, max_dimensions> values{};

  Point() = default;
  template <class... Type, detail::IfWhole<Type...> = 0>
  Point(Type... numbers) : dimensions(sizeof...(Type)), values{widen(numbers)...} {}

private:
  template <class Type> static std::int64_t widen(Type number) {
    const auto wide = static_cast<std::int64_t>(number);
    if (std::is_unsigned_v<Type> && wide < 0)
      throw Error("the index " + std::to_string(static_cast<std::uint64_t>(wide)) +
                  " is too large for a range; has an unsigned subtraction wrapped around?");
    return wide;
  }
};

/// A count, `{nx, ny}`, `{nx, ny, nz}` and so on, or the result of `between`.
class OCLKIT_ABI_1 Range {
public:
  /// For an entry with no index.
  Range() = default;
  template <class... Type, detail::IfWhole<Type...> = 0> Range(Type... counts) : end_(counts...) {}
  explicit Range(const Point &counts) : end_(counts) {}
  friend Range between(const Point &begin, const Point &end);

  /// This range with a work-group size. Machine code has no work-groups, and ignores it.
  [[nodiscard]] Range local(const Point &sizes) const {
    Range range = *this;
    range.group_ = sizes;
    return range;
  }
  template <class... Type, detail::IfWhole<Type...> = 0> [[nodiscard]] Range local(Type... sizes) const {
    return local(Point(sizes...));
  }

  /// This range, rounded up to whole work-groups for an OpenCL C kernel, which must then guard its own accesses.
  /// Entries never run outside their range, and need no padding.
  [[nodiscard]] Range padded() const {
    Range range = *this;
    range.padded_ = true;
    return range;
  }

  /// With no dimensions if the range is a count, which starts at the kernel's first index.
  const Point &begin() const { return begin_; }
  const Point &end() const { return end_; }
  const Point &group() const { return group_; }
  bool is_padded() const { return padded_; }

private:
  Point begin_, end_, group_;
  bool padded_ = false;
};

/// From `begin` up to, not including, `end`. As in a `for` loop, it is empty if an end is not above its begin.
inline Range between(const Point &begin, const Point &end) {
  if (begin.dimensions != end.dimensions)
    throw Error("between: the begin has " + std::to_string(begin.dimensions) + " dimensions, but the end has " +
                std::to_string(end.dimensions));
  Range range(end);
  range.begin_ = begin;
  return range;
}

} // namespace oclkit
