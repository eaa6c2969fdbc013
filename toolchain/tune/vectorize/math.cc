// Calls into glibc's libmvec, which -lm links.
#include "support/host.hpp"
#include "tune/vectorize/lanes.hpp"

#include <llvm/Analysis/VectorUtils.h>

namespace oclcc::vectorize {
namespace {

#if defined(__GLIBC__) && (__GLIBC__ > 2 || __GLIBC_MINOR__ >= 35)
constexpr bool has_libmvec = true;
#else
constexpr bool has_libmvec = false;
#endif

/// cbrt, log1p and exp10 are left out: libmvec does not keep them within the 2 or 3 ULP that OpenCL allows.
constexpr StringLiteral unary[] = {"acos", "acosh", "asin",  "asinh", "atan",  "atanh", "cos", "cosh", "erf", "erfc",
                                   "exp",  "exp2",  "expm1", "log",   "log10", "log2",  "sin", "sinh", "tan", "tanh"};
constexpr StringLiteral binary[] = {"atan2", "hypot", "pow"};

} // namespace

std::string vector_math_name(const CallInst &call) {
  const Function *callee = call.getCalledFunction();
  Type *type = call.getType();
  if (!has_libmvec || !callee || !callee->isDeclaration() || !(type->isFloatTy() || type->isDoubleTy()) ||
      any_of(call.args(), [&](Value *argument) { return argument->getType() != type; }))
    return {};
  StringRef name = callee->getName();
  if (name.consume_front("llvm."))
    name = name.split('.').first;
  else if (type->isFloatTy() && !name.consume_back("f"))
    return {};
  if (!(call.arg_size() == 1 && is_contained(unary, name)) && !(call.arg_size() == 2 && is_contained(binary, name)))
    return {};
  // Those two need no library, which Arm's glibc has only from 2.38 on.
  if (!host().isX86() && name != "exp" && name != "log") return {};
  const std::string full = (name + (type->isFloatTy() ? "f" : "")).str();
  const Function *own = call.getModule()->getFunction(full);
  return own && !own->isDeclaration() ? "" : full;
}

Value *call_vector_math(Lanes &lanes, CallInst &call) {
  if (const std::string plain = vector_math_name(call); is_contained({"exp", "expf", "log", "logf"}, plain))
    return (plain[0] == 'e' ? emit_exp : emit_log)(lanes, lanes.vector(call.getArgOperand(0)));
  const unsigned width = lanes.machine.width;
  const unsigned each = lanes.machine.register_bits() / call.getType()->getScalarSizeInBits();
  const std::string name = (lanes.machine.isa == Isa::avx512 ? "_ZGVeN" : "_ZGVdN") + std::to_string(each) +
                           std::string(call.arg_size(), 'v') + "_" + vector_math_name(call);
  // Stray values in idle lanes would send the routine down its slow path.
  Constant *harmless = ConstantFP::get(lanes.vector_type(call.getType()), name.find("acosh") == name.npos ? 0.5 : 2);
  const SmallVector<Value *> arguments = map_to_vector(
      call.args(), [&](Value *argument) { return lanes.CreateSelect(lanes.mask, lanes.vector(argument), harmless); });
  SmallVector<Value *> results;
  for (unsigned start = 0; start < width; start += each) {
    SmallVector<int> picks;
    for (unsigned lane = 0; lane < each; ++lane) picks.push_back((start + lane) % width);
    const auto parts = map_to_vector(arguments, [&](Value *all) { return lanes.CreateShuffleVector(all, picks); });
    CallInst *part = call_named(lanes, name, parts[0]->getType(), parts);
    part->setDoesNotAccessMemory();
    part->setDoesNotThrow();
    part->addFnAttr(Attribute::WillReturn);
    results.push_back(part);
  }
  Value *joined = results.size() == 1 ? results[0] : concatenateVectors(lanes, results);
  return lanes.CreateShuffleVector(joined, createSequentialMask(0, width, 0));
}

} // namespace oclcc::vectorize
