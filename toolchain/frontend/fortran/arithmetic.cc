// Where Fortran leaves a result to the compiler and flang's choice is not gfortran's, this makes it gfortran's at -O2.
#include "frontend/fortran/steps.hpp"
#include "support/ir.hpp"

namespace oclcc::fortran {
namespace {

/// gfortran makes x**n as x**k * x**(n - k). These are its k for n = 3, 5, ... 255.
constexpr std::uint8_t odd_splits[] = {
    1,  2,   3,  3,  5,  3,  6,  1,  3,  9,  10, 8,  9,   5,  5,  16, 16, 4,  13, 16, 3,  18,  3,  17, 17, 24,
    11, 26,  25, 1,  27, 1,  33, 23, 34, 8,  25, 29, 10,  32, 40, 34, 29, 25, 44, 34, 19, 32,  33, 34, 37, 35,
    33, 5,   37, 49, 46, 39, 51, 60, 43, 50, 59, 64, 3,   4,  45, 64, 8,  47, 55, 17, 49, 17,  30, 51, 31, 25,
    53, 64,  3,  66, 33, 83, 76, 13, 75, 64, 81, 74, 61,  74, 85, 63, 41, 65, 65, 64, 4,  73,  80, 41, 69, 64,
    65, 104, 66, 17, 73, 51, 66, 97, 97, 47, 99, 33, 103, 79, 33, 1,  81, 98, 95, 83, 37, 115, 102};

Value *power(IRBuilderBase &builder, std::uint64_t n, std::map<std::uint64_t, Value *> &known) {
  if (const auto found = known.find(n); found != known.end()) return found->second;
  const std::uint64_t k = n % 2 == 0 ? n / 2 : n < 256 ? odd_splits[n / 2 - 1] : n % 8;
  Value *left = power(builder, k, known);
  return known[n] = builder.CreateFMul(left, power(builder, n - k, known));
}

void expand_constant_power(CallInst &call) {
  const auto *exponent = dyn_cast<ConstantInt>(call.getArgOperand(1));
  if (!exponent) return;
  IRBuilder<> builder(&call);
  builder.setFastMathFlags(call.getFastMathFlags());
  Value *one = ConstantFP::get(call.getType(), 1);
  std::map<std::uint64_t, Value *> known{{0, one}, {1, call.getArgOperand(0)}};
  Value *result = power(builder, std::abs(exponent->getSExtValue()), known);
  replace(&call, exponent->isNegative() ? builder.CreateFDiv(one, result) : result);
}

/// flang writes its own routines for the usual cases of maxval, maxloc and minloc, and those mistake infinities and
/// NaNs. `name` is the rest of such a name as _FortranAMaxlocReal4x1_Logical4x1_i32__simplified.
void restore_extreme(CallInst &call, StringRef name) {
  IRBuilder<> builder(&call);
  const StringRef routine = name.take_front(name.find('x', 3));
  Value *none = Constant::getNullValue(builder.getPtrTy()), *zero = builder.getInt32(0);
  SmallVector<Value *> arguments{call.getArgOperand(0), none, zero, zero, none};
  if (routine.contains("loc")) {
    unsigned bits = 0;
    name.split("_i").second.consumeInteger(10, bits);
    arguments = {call.getArgOperand(0), call.getArgOperand(1), builder.getInt32(bits / 8), none, zero,
                 call.getArgOperand(2), builder.getFalse()};
    if (routine.ends_with("Dim")) arguments.insert(arguments.begin() + 3, builder.getInt32(1));
  }
  replace(&call, call_named(builder, "_FortranA" + routine, call.getType(), arguments));
}

} // namespace

void match_gfortran(Module &module) {
  static const StringMap<const char *> routines{{"__divsc3", "_FortranAcdiv"},
                                                {"__divdc3", "_FortranAzdiv"},
                                                {"__mlir_math_fpowi_f32_i64", "_FortranAFPow4k"},
                                                {"__mlir_math_fpowi_f64_i64", "_FortranAFPow8k"}};
  for (CallInst *call : all_of_kind<CallInst>(module)) {
    StringRef name = callee_of(*call) ? callee_of(*call)->getName() : "";
    if (call->getIntrinsicID() == Intrinsic::powi)
      expand_constant_power(*call);
    else if (const char *ours = routines.lookup(name))
      call->setCalledFunction(module.getOrInsertFunction(ours, call->getFunctionType()));
    else if (name.ends_with("_simplified") && name.consume_front("_FortranA") &&
             (name.starts_with("Max") || name.starts_with("Min")) && !name.contains("Integer"))
      restore_extreme(*call, name);
  }
}

} // namespace oclcc::fortran
