// The functions that every device provides, and the passes' ways to call them.
#include "lower/passes.hpp"

namespace oclcc {
namespace {

constexpr StringLiteral builtin_prefix = "__oclkit_builtin.";

/// C, OpenCL C and libdevice all use these names.
const StringSet<> &math_functions() {
  static const StringSet<> names{"acos",  "acosh",     "asin",  "asinh",     "atan",  "atan2", "atanh", "cbrt",
                                 "ceil",  "copysign",  "cos",   "cosh",      "erf",   "erfc",  "exp",   "exp2",
                                 "exp10", "expm1",     "fabs",  "fdim",      "floor", "fma",   "fmax",  "fmin",
                                 "fmod",  "hypot",     "ldexp", "lgamma",    "log",   "log10", "log1p", "log2",
                                 "logb",  "nextafter", "pow",   "remainder", "rint",  "round", "sin",   "sinh",
                                 "sqrt",  "tan",       "tanh",  "tgamma",    "trunc"};
  return names;
}

StringRef without_suffix(StringRef name) {
  if (math_functions().contains(name)) return name;
  return name.consume_back("f") && math_functions().contains(name) ? name : "";
}

} // namespace

CallInst *call_builtin(IRBuilderBase &builder, StringRef name, Type *result, ArrayRef<Value *> arguments) {
  const unsigned bits = result->isVoidTy() ? 0 : result->getScalarSizeInBits();
  CallInst *call = call_named(builder, builtin_prefix + name + "." + Twine(bits), result, arguments);
  Function *function = call->getCalledFunction();
  function->setDoesNotThrow();
  function->setWillReturn();
  if (result->isVoidTy()) {
    function->setConvergent();
  } else {
    function->setDoesNotAccessMemory();
    function->setSpeculatable();
  }
  return call;
}

StringRef builtin_name(const Value &value) {
  const Function *callee = callee_of(value);
  StringRef name = callee ? callee->getName() : "";
  return name.consume_front(builtin_prefix) ? name.split('.').first : "";
}

void emit_fault(IRBuilderBase &builder, unsigned fault) {
  call_named(builder, "__oclkit_fail", builder.getVoidTy(), {builder.getInt32(fault), builder.getInt32(0)});
}

bool is_device_math(StringRef c_name) { return !without_suffix(c_name).empty(); }

StringRef math_name(const Value &value) {
  if (Operator::getOpcode(&value) == Instruction::FRem) return "fmod";
  const Function *function = isa<Function>(value) ? cast<Function>(&value) : callee_of(value);
  if (!function || !function->isDeclaration() || !function->getReturnType()->isFPOrFPVectorTy()) return "";
  StringRef name = function->getName();
  if (!name.consume_front("llvm.")) return without_suffix(name);
  name = name.split('.').first;
  static const StringMap<StringRef> renamed{
      {"minnum", "fmin"}, {"maxnum", "fmax"}, {"nearbyint", "rint"}, {"roundeven", "rint"}};
  return math_functions().contains(name) ? name : renamed.lookup(name);
}

} // namespace oclcc
