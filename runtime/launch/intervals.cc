#include "launch/intervals.hpp"

namespace oclkit::core {
namespace {

using Op = format::Node::Op;

Wide floor_quotient(Wide a, Wide b) { return a / b - (a % b != 0 && (a < 0) != (b < 0) ? 1 : 0); }
Wide ceiling_quotient(Wide a, Wide b) { return -floor_quotient(-a, b); }

template <class Operation> Interval corners(const Interval &a, const Interval &b, Operation operation) {
  const auto [low, high] = std::minmax(
      {operation(a.low, b.low), operation(a.low, b.high), operation(a.high, b.low), operation(a.high, b.high)});
  return {low, high};
}

/// Whether `a & b` or `a % b` is just `a`.
bool changes_nothing(Op op, const Interval &a, const Interval &b) {
  if (op == Op::remainder) return a.low >= 0 && a.high < b.low;
  return op == Op::bit_and && b.is_point() && (b.low & (b.low + 1)) == 0 && a.low >= 0 && a.high <= b.low;
}

Interval of_bits(Op op, const Interval &a, const Interval &b) {
  if (a.is_point() && b.is_point())
    return Interval::at(op == Op::bit_and ? a.low & b.low : op == Op::bit_or ? a.low | b.low : a.low ^ b.low);
  if (op == Op::bit_and && (a.low >= 0 || b.low >= 0))
    return {0, std::min(a.low >= 0 ? a.high : b.high, b.low >= 0 ? b.high : a.high)};
  if (a.low < 0 || b.low < 0) return {};
  return {0, INT64_MAX >> (__builtin_clzll(static_cast<std::uint64_t>(a.high | b.high | 1)) - 1)};
}

Interval before_wrapping(const format::Node &node, const Interval *values) {
  const Interval &a = values[node.a], &b = values[node.operand_count() > 1 ? node.b : node.a];
  if (changes_nothing(node.op, a, b)) return a;
  const bool is_shift = b.low >= 0 && b.high < 64, is_divisor = b.low > 0 || b.high < 0;
  switch (node.op) {
  case Op::counter: return {0, std::max<Wide>(a.high, 0)};
  case Op::power: return is_shift ? Interval{Wide{1} << a.low, Wide{1} << a.high} : Interval{};
  case Op::add: return {a.low + b.low, a.high + b.high};
  case Op::subtract: return {a.low - b.high, a.high - b.low};
  case Op::multiply: return corners(a, b, [](Wide x, Wide y) { return x * y; });
  case Op::divide: return is_divisor ? corners(a, b, [](Wide x, Wide y) { return x / y; }) : Interval{};
  case Op::shift_right: return is_shift ? corners(a, b, [](Wide x, Wide y) { return x >> y; }) : Interval{};
  case Op::remainder:
    if (is_divisor && a.is_point() && b.is_point()) return Interval::at(a.low % b.low);
    return b.low > 0 ? (a | Interval::at(0)) & Interval{1 - b.high, b.high - 1} : Interval{};
  case Op::less: return {a.high < b.low, a.low < b.high};
  case Op::equal: return {a.is_point() && b.is(a.low), !(a & b).empty()};
  case Op::select: return a.is(1) ? b : a.is(0) ? values[node.c] : b | values[node.c];
  default: return of_bits(node.op, a, b);
  }
}

Interval all_numbers(unsigned bits) { return {INT64_MIN >> (64 - bits), INT64_MAX >> (64 - bits)}; }

bool wraps(const Interval &exact, unsigned bits) {
  return exact.low < all_numbers(bits).low || exact.high > all_numbers(bits).high;
}

/// What a factor can be, given the product and the other factor.
Interval factor_of(const Interval &product, const Interval &other) {
  if (other.low <= 0 && other.high >= 0) return {};
  return {corners(product, other, ceiling_quotient).low, corners(product, other, floor_quotient).high};
}

Interval other_than(const Interval &all, const Interval &one) {
  return {all.low + (one.is(all.low) ? 1 : 0), all.high - (one.is(all.high) ? 1 : 0)};
}

} // namespace

Interval interval_of(const format::Node &node, const Interval *values) {
  const Interval exact = before_wrapping(node, values);
  if (!wraps(exact, node.bits)) return exact;
  if (!exact.is_point()) return all_numbers(node.bits);
  const unsigned spare = 64 - node.bits;
  return Interval::at(static_cast<std::int64_t>(static_cast<std::uint64_t>(exact.low) << spare) >> spare);
}

bool narrow_operands(const std::vector<format::Node> &nodes, const format::Node &node, Interval result,
                     Interval *values) {
  const auto narrow = [&](std::uint32_t operand, const Interval &to) {
    values[operand] = values[operand] & to;
    return !values[operand].empty() &&
           (nodes[operand].op != Op::unknown || (to.low <= INT64_MIN && to.high >= INT64_MAX));
  };
  if (node.operand_count() < 2) return true;
  const Interval exact = before_wrapping(node, values), a = values[node.a], b = values[node.b];
  if (wraps(exact, node.bits) || (result.low <= exact.low && result.high >= exact.high)) return true;
  if (changes_nothing(node.op, a, b)) return narrow(node.a, result);
  switch (node.op) {
  case Op::add:
    return narrow(node.a, {result.low - b.high, result.high - b.low}) &&
           narrow(node.b, {result.low - a.high, result.high - a.low});
  case Op::subtract:
    return narrow(node.a, {result.low + b.low, result.high + b.high}) &&
           narrow(node.b, {a.low - result.high, a.high - result.low});
  case Op::multiply:
    return (a.is_point() || narrow(node.a, factor_of(result, b))) &&
           (b.is_point() || narrow(node.b, factor_of(result, a)));
  case Op::divide:
  case Op::shift_right: {
    if (!b.is_point() || a.low < 0 || b.low < 1 || (node.op == Op::shift_right && b.low > 62)) return true;
    const Wide divisor = node.op == Op::divide ? b.low : Wide{1} << b.low;
    return narrow(node.a, {result.low * divisor, (result.high + 1) * divisor - 1});
  }
  case Op::less:
    if (result.is(1)) return narrow(node.a, {a.low, b.high - 1}) && narrow(node.b, {a.low + 1, b.high});
    return narrow(node.a, {b.low, a.high}) && narrow(node.b, {b.low, a.high});
  case Op::equal:
    if (result.is(1)) return narrow(node.a, b) && narrow(node.b, a);
    return narrow(node.a, other_than(a, b)) && narrow(node.b, other_than(b, a));
  case Op::select:
    // Where data decides, the result is certain only if it is so both ways.
    if (nodes[node.a].op == Op::unknown) return narrow(node.b, result) && narrow(node.c, result);
    if (a.is(0) || (b & result).empty()) return narrow(node.a, Interval::at(0)) && narrow(node.c, result);
    if (a.is(1) || (values[node.c] & result).empty()) return narrow(node.a, Interval::at(1)) && narrow(node.b, result);
    return true;
  default: return true;
  }
}

} // namespace oclkit::core
