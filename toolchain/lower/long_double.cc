// Removes the host's `long double`. Libraries work out constants with it, as <random> does for the range of an engine.
// Those are folded, at the host's precision. What is left becomes an unsupported construct.
#include "lower/passes.hpp"
#include "support/host.hpp"

#include <llvm/Analysis/ConstantFolding.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Support/DynamicLibrary.h>

namespace oclcc {
namespace {

/// A number takes 16 bytes.
constexpr unsigned size_bits = 4;

#ifdef __x86_64__
using Quadruple = __float128;
#else
using Quadruple = long double;
#endif

Type *extended_type(LLVMContext &context) {
  return host().isX86() ? Type::getX86_FP80Ty(context) : Type::getFP128Ty(context);
}

bool is_extended(const Instruction &instruction) {
  return involves(instruction, extended_type(instruction.getContext())->getTypeID());
}

/// LLVM folds the library's functions only for the narrower types. libm has them for the host's, which is a `Number`.
template <class Number> Constant *evaluate_call(const CallInst &call, StringRef suffix) {
  static const StringSet<> unary{"acos",  "asin",  "atan",  "cbrt",  "cos",   "cosh",  "exp",    "exp2",
                                 "log",   "log10", "log2",  "sin",   "sinh",  "sqrt",  "tan",    "tanh",
                                 "floor", "ceil",  "expm1", "log1p", "trunc", "round", "tgamma", "erf"},
      binary{"pow", "atan2", "hypot", "fmod"};
  const Function *callee = callee_of(call);
  Type *type = extended_type(call.getContext());
  if (!callee || !callee->isDeclaration() || call.getType() != type) return nullptr;
  StringRef name = callee->getName();
  if (name.consume_front("llvm.") ? !name.consume_back(".f80") && !name.consume_back(".f128") : !name.consume_back("l"))
    return nullptr;
  SmallVector<Number> numbers;
  for (const Value *argument : call.args())
    if (const auto *constant = dyn_cast<ConstantFP>(argument); constant && constant->getType() == type)
      std::memcpy(&numbers.emplace_back(), constant->getValueAPF().bitcastToAPInt().getRawData(), sizeof(Number));
  void *function =
      sys::DynamicLibrary::getPermanentLibrary("libm.so.6").getAddressOfSymbol((name + suffix).str().c_str());
  const auto *exponent = name == "ldexp" ? dyn_cast<ConstantInt>(call.getArgOperand(1)) : nullptr;
  Number value{};
  if (numbers.size() == 1 && unary.contains(name))
    value = reinterpret_cast<Number (*)(Number)>(function)(numbers[0]);
  else if (numbers.size() == 2 && binary.contains(name))
    value = reinterpret_cast<Number (*)(Number, Number)>(function)(numbers[0], numbers[1]);
  else if (numbers.size() == 1 && exponent)
    value = reinterpret_cast<Number (*)(Number, int)>(function)(numbers[0], static_cast<int>(exponent->getSExtValue()));
  else
    return nullptr;
  std::uint64_t words[2] = {};
  std::memcpy(words, &value, sizeof words);
  return ConstantFP::get(type, APFloat(type->getFltSemantics(), APInt(type->getScalarSizeInBits(), words)));
}

bool fold_calls(Function &function) {
  bool changed = false;
  for (CallInst *call : all_of_kind<CallInst>(function))
    if (Constant *value =
            host().isX86() ? evaluate_call<long double>(*call, "l") : evaluate_call<Quadruple>(*call, "f128")) {
      replace(call, value);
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
