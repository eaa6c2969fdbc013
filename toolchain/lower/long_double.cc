// Removes the host's `long double`. Libraries work out constants with it, as <random> does for the range of an engine.
// Those are folded, at the host's precision. What is left becomes an unsupported construct.
#include "lower/passes.hpp"
#include "support/host.hpp"

#include <llvm/Analysis/ConstantFolding.h>
#include <llvm/Analysis/LoopInfo.h>

#include <cmath>

namespace oclcc {
namespace {

/// A number takes 16 bytes.
constexpr unsigned size_bits = 4;

Type *extended_type(LLVMContext &context) {
  return host().isX86() ? Type::getX86_FP80Ty(context) : Type::getFP128Ty(context);
}

bool is_extended(const Instruction &instruction) {
  return involves(instruction, extended_type(instruction.getContext())->getTypeID());
}

/// This program's own `long double`, which is the host's unless it is cross-compiling.
const fltSemantics &own_format() {
  return std::numeric_limits<long double>::digits == 64 ? APFloat::x87DoubleExtended() : APFloat::IEEEquad();
}

APFloat converted(APFloat number, const fltSemantics &format) {
  bool is_inexact = false;
  number.convert(format, RoundingMode::NearestTiesToEven, &is_inexact);
  return number;
}

std::optional<long double> constant_argument(const CallInst &call, unsigned position) {
  const auto *constant = position < call.arg_size() ? dyn_cast<ConstantFP>(call.getArgOperand(position)) : nullptr;
  if (!constant || constant->getType() != extended_type(call.getContext())) return std::nullopt;
  long double value = 0;
  std::memcpy(&value, converted(constant->getValueAPF(), own_format()).bitcastToAPInt().getRawData(), sizeof value);
  return value;
}

/// LLVM folds the library's functions only for the narrower types. This program has the host's own.
std::optional<long double> evaluate_call(const CallInst &call) {
  static const StringMap<long double (*)(long double)> unary{
      {"acos", acosl},   {"asin", asinl},   {"atan", atanl},   {"cbrt", cbrtl},   {"cos", cosl},       {"cosh", coshl},
      {"exp", expl},     {"exp2", exp2l},   {"log", logl},     {"log10", log10l}, {"log2", log2l},     {"sin", sinl},
      {"sinh", sinhl},   {"sqrt", sqrtl},   {"tan", tanl},     {"tanh", tanhl},   {"floor", floorl},   {"ceil", ceill},
      {"expm1", expm1l}, {"log1p", log1pl}, {"trunc", truncl}, {"round", roundl}, {"tgamma", tgammal}, {"erf", erfl}};
  static const StringMap<long double (*)(long double, long double)> binary{
      {"pow", powl}, {"atan2", atan2l}, {"hypot", hypotl}, {"fmod", fmodl}};
  const Function *callee = callee_of(call);
  if (!callee || !callee->isDeclaration() || call.getType() != extended_type(call.getContext())) return std::nullopt;
  StringRef name = callee->getName();
  if (name.consume_front("llvm.") ? !name.consume_back(".f80") && !name.consume_back(".f128") : !name.consume_back("l"))
    return std::nullopt;
  const auto x = constant_argument(call, 0), y = constant_argument(call, 1);
  if (!x) return std::nullopt;
  if (unary.count(name)) return unary.lookup(name)(*x);
  if (y && binary.count(name)) return binary.lookup(name)(*x, *y);
  const auto *exponent = name == "ldexp" ? dyn_cast<ConstantInt>(call.getArgOperand(1)) : nullptr;
  return exponent ? std::optional(ldexpl(*x, static_cast<int>(exponent->getSExtValue()))) : std::nullopt;
}

bool fold_calls(Function &function) {
  bool changed = false;
  for (CallInst *call : all_of_kind<CallInst>(function))
    if (const auto value = evaluate_call(*call)) {
      std::uint64_t words[2] = {};
      std::memcpy(words, &*value, sizeof words);
      const APFloat own(own_format(), APInt(APFloat::getSizeInBits(own_format()), words));
      replace(call, ConstantFP::get(call->getContext(), converted(own, call->getType()->getFltSemantics())));
      changed = true;
    }
  return changed;
}

/// The same table with each number rounded to `type`; null if it is no constant table of such numbers.
GlobalVariable *narrow_table(GlobalVariable &table, Type *type) {
  Module &module = *table.getParent();
  const DataLayout &layout = module.getDataLayout();
  const std::string name = (table.getName() + "." + Twine(type->getScalarSizeInBits())).str();
  if (GlobalVariable *known = module.getNamedGlobal(name)) return known;
  if (!table.isConstant() || !table.hasDefinitiveInitializer()) return nullptr;
  SmallVector<Constant *> numbers;
  for (std::uint64_t offset = 0; offset < layout.getTypeAllocSize(table.getValueType()); offset += 1U << size_bits) {
    Constant *wide = ConstantFoldLoadFromConst(table.getInitializer(), extended_type(module.getContext()),
                                               APInt(64, offset), layout);
    if (!isa_and_nonnull<ConstantFP>(wide)) return nullptr;
    numbers.push_back(ConstantFoldCastOperand(Instruction::FPTrunc, wide, type, layout));
  }
  Constant *value = ConstantArray::get(ArrayType::get(type, numbers.size()), numbers);
  return new GlobalVariable(module, value->getType(), true, GlobalValue::PrivateLinkage, value, name);
}

/// A number that is rounded as soon as it is read from a table comes from a table of rounded numbers.
bool round_tables(Function &function) {
  bool changed = false;
  for (FPTruncInst *rounding : all_of_kind<FPTruncInst>(function)) {
    auto *load = is_extended(*rounding) ? dyn_cast<LoadInst>(rounding->getOperand(0)) : nullptr;
    auto *table = load ? dyn_cast<GlobalVariable>(getUnderlyingObject(load->getPointerOperand())) : nullptr;
    GlobalVariable *narrow = table ? narrow_table(*table, rounding->getType()) : nullptr;
    if (!narrow) continue;
    IRBuilder<> builder(rounding);
    Value *position =
        builder.CreateLShr(builder.CreatePtrDiff(builder.getInt8Ty(), load->getPointerOperand(), table), size_bits);
    replace(rounding,
            builder.CreateLoad(rounding->getType(), builder.CreateInBoundsGEP(rounding->getType(), narrow, position)));
    changed = true;
  }
  return changed;
}

/// A number that a loop updates is a constant in each round, once the loop is unrolled. Below -O2, and with
/// -fno-unroll-loops, clang has forbidden that.
void ask_for_unrolling(Function &function) {
  LLVMContext &context = function.getContext();
  MDNode *in_full = MDNode::get(context, MDString::get(context, "llvm.loop.unroll.full"));
  const LoopInfo loops{DominatorTree(function)};
  for (Instruction &instruction : instructions(function))
    if (Loop *loop = is_extended(instruction) ? loops.getLoopFor(instruction.getParent()) : nullptr)
      if (all_of(instruction.operands(), [](const Value *operand) { return isa<Constant, PHINode>(operand); }))
        loop->setLoopID(makePostTransformationMetadata(context, loop->getLoopID(), {"llvm.loop.unroll."}, {in_full}));
}

} // namespace

void fold_long_double(Module &module, function_ref<void()> simplify) {
  constexpr unsigned most_rounds = 8;
  unsigned idle_rounds = 0;
  for (unsigned round = 0; round < most_rounds; ++round) {
    bool is_used = false, changed = false;
    for (Function &function : module) {
      if (none_of(instructions(function), is_extended)) continue;
      is_used = true;
      changed |= fold_calls(function);
      changed |= round_tables(function);
      ask_for_unrolling(function);
    }
    if (!is_used) return;
    // One round may inline, and the next unroll.
    idle_rounds = changed ? 0 : idle_rounds + 1;
    if (idle_rounds > 2) break;
    simplify();
  }
  for (Instruction *instruction : all_of_kind(module))
    if (is_extended(*instruction) && !isa<PHINode>(instruction) && !instruction->isTerminator())
      mark_unsupported(*instruction, "'long double' arithmetic");
}

} // namespace oclcc
