#include "targets/portable/expressions.hpp"

namespace oclcc::portable {
namespace {

unsigned bits_of(const Value *value) {
  return value->getType()->isPointerTy() ? 64 : value->getType()->getScalarSizeInBits();
}
bool fills_its_type(unsigned bits) { return bits >= 8 && isPowerOf2_32(bits); }

/// Clears the spare bits of a result. Assignment does that for whole types.
std::string wrapped(const std::string &text, unsigned bits) {
  return fills_its_type(bits) ? text
                              : "(" + text + ") & 0x" + utohexstr(maskTrailingOnes<std::uint64_t>(bits), true) +
                                    (bits > 32 ? "ul" : "u");
}

const char *symbol_of(unsigned opcode) {
  switch (opcode) {
  case Instruction::Add:
  case Instruction::FAdd: return " + ";
  case Instruction::Sub:
  case Instruction::FSub: return " - ";
  case Instruction::Mul:
  case Instruction::FMul: return " * ";
  case Instruction::URem:
  case Instruction::SRem: return " % ";
  case Instruction::Shl: return " << ";
  case Instruction::LShr:
  case Instruction::AShr: return " >> ";
  case Instruction::And: return " & ";
  case Instruction::Or: return " | ";
  case Instruction::Xor: return " ^ ";
  default: return " / ";
  }
}

const char *symbol_of(CmpInst::Predicate predicate) {
  static const StringMap<const char *> symbols{{"eq", " == "}, {"ne", " != "}, {"lt", " < "},
                                               {"le", " <= "}, {"gt", " > "},  {"ge", " >= "}};
  return symbols.lookup(CmpInst::getPredicateName(predicate).take_back(2));
}

std::string each_element(Type *vector, function_ref<std::string(unsigned)> text) {
  return join(map_range(seq(cast<FixedVectorType>(vector)->getNumElements()), text), ", ");
}

} // namespace

std::string multiply_add_name(const Type *type) { return type->isFloatTy() ? "oclkit_muladdf" : "oclkit_muladd"; }

std::string Expressions::operand(const Value *value) {
  if (const auto *constant = dyn_cast<Constant>(value)) return spelling_.constant(*constant);
  std::string &name = variables_[value];
  if (!name.empty()) return name;
  // Lower case and a number keep it clear of OpenCL C's own words and macros.
  name = value->getName().split('.').first.ltrim('_').rtrim("0123456789").take_front(24).lower();
  erase_if(name, [](char c) { return !isAlnum(c) && c != '_'; });
  if (name.empty() || isDigit(name[0]) || StringRef(name).starts_with("oclkit") || StringRef(name).starts_with("cl_"))
    name = "v";
  return name += "_" + std::to_string(variables_.size());
}

std::string Expressions::as_signed(const Value *value) {
  const unsigned bits = bits_of(value);
  if (const auto *constant = dyn_cast<ConstantInt>(value); constant && !constant->isMinValue(true)) {
    const std::string text = std::to_string(constant->getSExtValue()) + (bits > 32 ? "l" : "");
    return constant->isNegative() ? "(" + text + ")" : text;
  }
  if (fills_its_type(bits)) return std::string("(") + signed_type(bits) + ")" + operand(value);
  const std::string spare = std::to_string((bits > 32 ? 64 : 32) - bits);
  return std::string(bits > 32 ? "((long)(" : "((int)(") + as_promoted(value) + " << " + spare + ") >> " + spare + ")";
}

/// C would promote a narrow value to int, whose overflow is undefined.
std::string Expressions::as_promoted(const Value *value) {
  return (bits_of(value) <= 16 && !isa<Constant>(value) ? "(uint)" : "") + operand(value);
}

std::string Expressions::binary(const BinaryOperator &operation) {
  const Value *a = operation.getOperand(0), *b = operation.getOperand(1);
  const char *symbol = symbol_of(operation.getOpcode());
  const unsigned bits = bits_of(a);
  if (!a->getType()->isIntegerTy() || operation.isBitwiseLogicOp()) return operand(a) + symbol + operand(b);
  // Signed arithmetic tells the driver that an index does not wrap, which it needs to vectorise.
  const bool cannot_wrap =
      isa<OverflowingBinaryOperator>(operation) && operation.hasNoSignedWrap() && !operation.isShift() && bits >= 32;
  const bool is_signed =
      cannot_wrap || is_contained({Instruction::SDiv, Instruction::SRem, Instruction::AShr}, operation.getOpcode());
  if (!is_signed) return wrapped(as_promoted(a) + symbol + as_promoted(b), bits);
  return wrapped(as_signed(a) + symbol + (operation.isShift() ? operand(b) : as_signed(b)), bits);
}

std::string Expressions::comparison(const CmpInst &comparison) {
  const CmpInst::Predicate predicate = comparison.getPredicate();
  if (comparison.isSigned())
    return as_signed(comparison.getOperand(0)) + symbol_of(predicate) + as_signed(comparison.getOperand(1));
  const std::string a = operand(comparison.getOperand(0)), b = operand(comparison.getOperand(1));
  const auto ordered = [&](CmpInst::Predicate test) -> std::string {
    if (test == CmpInst::FCMP_FALSE) return "0";
    if (test == CmpInst::FCMP_ORD) return a + " == " + a + " && " + b + " == " + b;
    return test == CmpInst::FCMP_ONE ? a + " < " + b + " || " + a + " > " + b : a + symbol_of(test) + b;
  };
  const bool true_of_nan = CmpInst::isUnordered(predicate) || predicate == CmpInst::FCMP_TRUE;
  return true_of_nan && predicate != CmpInst::FCMP_UNE ? "!(" + ordered(comparison.getInversePredicate()) + ")"
                                                       : ordered(predicate);
}

std::string Expressions::conversion(const CastInst &cast) {
  const Value *source = cast.getOperand(0);
  const std::string type = spelling_.type(cast.getType());
  const unsigned bits = bits_of(&cast);
  switch (cast.getOpcode()) {
  case Instruction::Trunc:
  case Instruction::PtrToInt: return wrapped(operand(source), bits);
  case Instruction::SExt: return wrapped(as_signed(source), bits);
  case Instruction::SIToFP: return "(" + type + ")" + as_signed(source);
  case Instruction::FPToSI: return wrapped((bits > 32 ? "(long)" : "(int)") + operand(source), bits);
  case Instruction::FPToUI: return wrapped((bits > 32 ? "(ulong)" : "(uint)") + operand(source), bits);
  case Instruction::BitCast:
    return type == spelling_.type(source->getType()) ? operand(source) : "as_" + type + "(" + operand(source) + ")";
  case Instruction::AddrSpaceCast: {
    const bool to_flat = cast.getType()->getPointerAddressSpace() == flat_space;
    const std::uint64_t tag = tag_of((to_flat ? source : &cast)->getType()->getPointerAddressSpace()) << tag_shift;
    if (tag == 0) return "(" + type + ")" + operand(source);
    const std::string tagged = " ^ 0x" + utohexstr(tag) + "ul";
    return to_flat ? "(ulong)" + operand(source) + tagged : "(" + type + ")(" + operand(source) + tagged + ")";
  }
  default: return "(" + type + ")" + operand(source);
  }
}

std::string Expressions::address(const GetElementPtrInst &address) {
  OffsetTerms terms;
  APInt fixed(64, 0);
  if (!address.collectOffset(address.getDataLayout(), 64, terms, fixed)) unprintable(address);
  SmallVector<std::string> parts;
  for (const auto &[index, scale] : terms)
    parts.push_back(as_signed(index) +
                    (scale.isOne() && bits_of(index) == 64 ? "" : " * " + std::to_string(scale.getSExtValue()) + "l"));
  if (!fixed.isZero()) parts.push_back(as_signed(ConstantInt::get(address.getContext(), fixed)));
  const std::string base = operand(address.getPointerOperand());
  return parts.empty() ? base : parts.size() == 1 ? base + " + " + parts[0] : base + " + (" + join(parts, " + ") + ")";
}

std::string Expressions::memory(const Value *pointer, Type *type, bool is_volatile) {
  return std::string("*(") + (is_volatile ? "volatile " : "") +
         space_keyword(pointer->getType()->getPointerAddressSpace()) + " " + spelling_.memory_type(type) + " *)" +
         operand(pointer);
}

/// Atomic loads and stores have become volatile ones, but a fence orders only what the driver knows to be atomic.
std::string Expressions::atomic_word(const Value *pointer, Type *type, bool is_volatile) {
  if (!ordered_ || !is_volatile || pointer->getType()->getPointerAddressSpace() != global_space) return "";
  const std::string name = spelling_.type(type);
  if (name != "uint" && name != "ulong") return "";
  spelling_.memory_type(type);
  return name;
}

std::string Expressions::store(const StoreInst &store) {
  const Value *pointer = store.getPointerOperand(), *value = store.getValueOperand();
  if (const std::string word = atomic_word(pointer, value->getType(), store.isVolatile()); !word.empty())
    return "oclkit_store_" + word + "(" + operand(pointer) + ", " + operand(value) + ")";
  const std::string place = memory(pointer, value->getType(), store.isVolatile());
  if (!value->getType()->isVectorTy()) return place + " = " + operand(value);
  const std::string elements =
      each_element(value->getType(), [&](unsigned nth) { return operand(value) + ".e[" + std::to_string(nth) + "]"; });
  return place + " = (" + spelling_.memory_type(value->getType()) + ")(" + elements + ")";
}

std::string Expressions::load(const LoadInst &load) {
  Type *type = load.getType();
  if (const std::string word = atomic_word(load.getPointerOperand(), type, load.isVolatile()); !word.empty())
    return "oclkit_load_" + word + "(" + operand(load.getPointerOperand()) + ")";
  if (type->isVectorTy()) {
    const std::string whole = memory(load.getPointerOperand(), type, false);
    return "(" + spelling_.type(type) + "){{" +
           each_element(type, [&](unsigned nth) { return "(" + whole + ").s" + utohexstr(nth); }) + "}}";
  }
  if (!is_loaded_as_bytes(type, load.getAlign(), load.isVolatile()))
    return memory(load.getPointerOperand(), type, load.isVolatile());
  return "oclkit_misaligned_" + spelling_.type(type) + "(" + space_keyword(load.getPointerAddressSpace()) + ", " +
         operand(load.getPointerOperand()) + ")";
}

std::string Expressions::atomic(const Instruction &instruction, StringRef operation, bool is_signed) {
  const Value *pointer = instruction.getOperand(0);
  const unsigned bits = bits_of(instruction.getOperand(1));
  const std::string type = (is_signed ? "" : "u") + std::string(signed_type(bits));
  std::string text =
      ((bits == 64 ? "atom_" : "atomic_") + operation + "((volatile " +
       space_keyword(pointer->getType()->getPointerAddressSpace()) + " " + type + " *)" + operand(pointer))
          .str();
  for (const Value *value : drop_begin(instruction.operand_values())) text += ", (" + type + ")" + operand(value);
  return text + ")";
}

std::string Expressions::update(const AtomicRMWInst &update) {
  StringRef name = AtomicRMWInst::getOperationName(update.getOperation());
  const bool is_signed = name == "min" || name == "max";
  name.consume_front("u");
  return atomic(update, name, is_signed);
}

/// OpenCL C's functions are overloaded, so their arguments need exact types.
std::string Expressions::arguments(User::const_op_range operands, bool cast) {
  SmallVector<std::string> texts;
  for (const Value *value : operands)
    texts.push_back(cast && value->getType()->isIntegerTy() ? as_signed(value) : operand(value));
  return join(texts, ", ");
}

std::string Expressions::builtin(const CallInst &call, StringRef name) {
  if (name == "barrier") return "barrier(CLK_LOCAL_MEM_FENCE)";
  if (name == "global_barrier") return "barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)";
  if (name == "mem_fence") return "oclkit_fence()";
  if (name == "alone") return "(get_local_size(0) * get_local_size(1) * get_local_size(2) == 1)";
  if (name == "one_space") return "OCLKIT_ONE_SPACE";
  if (name == "join") return "(" + spelling_.type(call.getType()) + "){{" + arguments(call.args()) + "}}";
  const std::string first = operand(call.getArgOperand(0));
  if (name == "index") return operand(call.getArgOperand(1)) + " + get_global_id(" + first + ")";
  if (name.starts_with("limb")) return first + ".e[" + as_signed(call.getArgOperand(1)) + "]";
  return name.str() + "(" + arguments(call.args()) + ")";
}

std::string Expressions::call(const CallInst &call) {
  if (const StringRef name = builtin_name(call); !name.empty()) return builtin(call, name);
  if (call.getIntrinsicID() == Intrinsic::fmuladd)
    return multiply_add_name(call.getType()) + "(" + arguments(call.args()) + ")";
  const Function *callee = call.getCalledFunction();
  if (!callee || callee->isDeclaration()) unprintable(call);
  return spelling_.global(*callee) + "(" + arguments(call.args()) + ")";
}

std::string Expressions::expression(const Instruction &instruction) {
  if (const StringRef name = math_name(instruction); !name.empty())
    return name.str() + "(" +
           arguments(isa<CallInst>(instruction) ? cast<CallInst>(instruction).args() : instruction.operands(), true) +
           ")";
  if (const auto *operation = dyn_cast<BinaryOperator>(&instruction)) return binary(*operation);
  if (const auto *test = dyn_cast<CmpInst>(&instruction)) return comparison(*test);
  if (const auto *cast = dyn_cast<CastInst>(&instruction)) return conversion(*cast);
  const auto part = [&](unsigned position) { return operand(instruction.getOperand(position)); };
  switch (instruction.getOpcode()) {
  case Instruction::FNeg: return "-" + part(0);
  case Instruction::Freeze: return part(0);
  case Instruction::Select: return part(0) + " ? " + part(1) + " : " + part(2);
  case Instruction::GetElementPtr: return address(cast<GetElementPtrInst>(instruction));
  case Instruction::Load: return load(cast<LoadInst>(instruction));
  case Instruction::Store: return store(cast<StoreInst>(instruction));
  case Instruction::AtomicRMW: return update(cast<AtomicRMWInst>(instruction));
  case Instruction::Call: return call(cast<CallInst>(instruction));
  case Instruction::ExtractElement: return part(0) + ".e[" + part(1) + "]";
  case Instruction::ExtractValue:
    return part(0) + Spelling::member_path(instruction.getOperand(0)->getType(),
                                           cast<ExtractValueInst>(instruction).getIndices());
  default: unprintable(instruction);
  }
}

} // namespace oclcc::portable
