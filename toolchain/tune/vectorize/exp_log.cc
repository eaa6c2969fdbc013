// exp and log without a branch or a table, for every argument. They need fused multiply-add, which both levels have.
#include "tune/vectorize/lanes.hpp"

#include <cmath>

namespace oclcc::vectorize {
namespace {

constexpr long double ln2 = 0.693147180559945309417232121458176568L;

/// Arithmetic on one type of vector.
struct Reals {
  IRBuilderBase &builder;
  Type *type;
  bool single = type->getScalarType()->isFloatTy();
  Type *integers = VectorType::getInteger(cast<VectorType>(type));
  unsigned fraction_bits = single ? 23 : 52;
  unsigned bias = single ? 127 : 1023;
  double ln2_high = single ? static_cast<float>(ln2) : static_cast<double>(ln2);
  double ln2_low = ln2 - ln2_high;

  Constant *real(double value) const { return ConstantFP::get(type, value); }
  Constant *integer(std::uint64_t value) const { return ConstantInt::get(integers, value); }
  Value *bits(Value *value) const { return builder.CreateBitCast(value, integers); }
  Value *from_bits(Value *value) const { return builder.CreateBitCast(value, type); }
  Value *fma(Value *a, Value *b, Value *c) const { return builder.CreateIntrinsic(type, Intrinsic::fma, {a, b, c}); }

  Value *polynomial(Value *x, unsigned degree, function_ref<double(unsigned)> coefficient) const {
    Value *sum = real(coefficient(degree));
    while (degree-- != 0) sum = fma(sum, x, real(coefficient(degree)));
    return sum;
  }
};

} // namespace

/// exp(n ln 2 + r) = 2^n exp(r), with Taylor's series for |r| <= ln 2 / 2.
Value *emit_exp(IRBuilderBase &builder, Value *x) {
  const Reals r{builder, x->getType()};
  // Beyond these the result is 0 or infinity. A NaN passes both.
  Constant *lowest = r.real(r.single ? -105 : -746), *highest = r.real(r.single ? 89 : 710);
  x = builder.CreateSelect(builder.CreateFCmpOLT(x, lowest), lowest, x);
  x = builder.CreateSelect(builder.CreateFCmpOGT(x, highest), highest, x);
  // The sum is rounded to an integer, and its low bits hold n + 2 * bias.
  Constant *shifter = r.real(std::ldexp(1, r.fraction_bits) + 2 * r.bias);
  Value *shifted = r.fma(x, r.real(1 / ln2), shifter);
  Value *n = builder.CreateFSub(shifted, shifter);
  Value *rest = r.fma(n, r.real(-r.ln2_low), r.fma(n, r.real(-r.ln2_high), x));
  Value *result = r.polynomial(rest, r.single ? 7 : 13, [](unsigned k) { return 1 / std::tgamma(k + 1); });
  // 2^n may be out of range when the result is not, so it is applied in two halves.
  Value *half = builder.CreateLShr(r.bits(shifted), 1);
  for (Value *exponent : {half, builder.CreateSub(r.bits(shifted), half)})
    result = builder.CreateFMul(result, r.from_bits(builder.CreateShl(exponent, r.fraction_bits)));
  return result;
}

/// log(2^n (1 + f)) = n ln 2 + 2 atanh(s), where s = f / (2 + f) and 1 + f is within a factor of sqrt(2) of 1.
Value *emit_log(IRBuilderBase &builder, Value *x) {
  const Reals r{builder, x->getType()};
  const double unit = std::ldexp(1, r.fraction_bits);
  Value *subnormal = builder.CreateFCmpOLT(x, r.real(std::ldexp(2, -static_cast<int>(r.bias))));
  Value *normal = builder.CreateSelect(subnormal, builder.CreateFMul(x, r.real(unit)), x);
  Value *root = r.bits(r.real(std::sqrt(0.5)));
  Value *moved = builder.CreateAdd(r.bits(normal), builder.CreateSub(r.bits(r.real(1)), root));
  Value *exponent = r.from_bits(builder.CreateOr(builder.CreateLShr(moved, r.fraction_bits), r.bits(r.real(unit))));
  Value *n = builder.CreateFSub(
      exponent, builder.CreateSelect(subnormal, r.real(unit + r.bias + r.fraction_bits), r.real(unit + r.bias)));
  Value *fraction = builder.CreateAnd(moved, r.integer(maxUIntN(r.fraction_bits)));
  Value *f = builder.CreateFSub(r.from_bits(builder.CreateAdd(fraction, root)), r.real(1));
  Value *s = builder.CreateFDiv(f, builder.CreateFAdd(f, r.real(2)));
  Value *square = builder.CreateFMul(s, s);
  Value *series = r.polynomial(square, r.single ? 3 : 9, [](unsigned k) { return 2.0 / (2 * k + 3); });
  // 2s = f - sf, which keeps the rounding of s out of the leading term.
  Value *small = r.fma(s, r.fma(square, series, builder.CreateFNeg(f)), f);
  Value *result = r.fma(n, r.real(r.ln2_high), r.fma(n, r.real(r.ln2_low), small));

  Value *below = builder.CreateSelect(builder.CreateFCmpOEQ(x, r.real(0)), r.real(-INFINITY), r.real(NAN));
  result = builder.CreateSelect(builder.CreateFCmpOLT(x, r.real(INFINITY)), result, x);
  return builder.CreateSelect(builder.CreateFCmpOGT(x, r.real(0)), result, below);
}

} // namespace oclcc::vectorize
