// Integers and conditions as formulas. They follow the instructions one by one, and so wrap around as the kernel's do.
// ScalarEvolution supplies what changes from round to round of a loop.
#include "bounds/describer.hpp"

#include <llvm/ADT/StringSwitch.h>
#include <llvm/Analysis/ScalarEvolutionExpressions.h>

#include <numeric>

namespace oclcc::bounds {
namespace {

bool is_number(const Type *type) { return type->isIntegerTy() && type->getIntegerBitWidth() <= 64; }

} // namespace

Formula Describer::number(Value *value, const BasicBlock *user) {
  if (!is_number(value->getType()) || !is_visible(value, user)) return Formulas::unknown;
  const unsigned bits = value->getType()->getIntegerBitWidth();
  if (const auto *fixed = dyn_cast<ConstantInt>(value))
    return f_.constant(bits == 1 ? fixed->isOne() : fixed->getSExtValue());
  if (const auto *argument = dyn_cast<Argument>(value)) {
    const format::Parameter &parameter = parameters_[argument->getArgNo()];
    if (parameter.role == format::Role::index) return f_.make({Op::index, 64, argument->getArgNo()});
    const bool is_plain = parameter.role == format::Role::value && bits == 8 * parameter.type.size;
    return is_plain ? f_.make({Op::argument, bits, argument->getArgNo()}) : Formulas::unknown;
  }
  if (const auto known = numbers_.find(value); known != numbers_.end()) return known->second;
  const Step step(*this);
  auto *instruction = dyn_cast<Instruction>(value);
  const Formula found = instruction && !step.is_too_much() ? compute(*instruction) : Formulas::unknown;
  return numbers_[value] = found;
}

Formula Describer::compute(Instruction &instruction) {
  const auto operand = [&](unsigned position) {
    return number(instruction.getOperand(position), instruction.getParent());
  };
  const auto operand_bits = [&] { return std::min(instruction.getOperand(0)->getType()->getScalarSizeInBits(), 64U); };
  switch (instruction.getOpcode()) {
  case Instruction::Freeze: return operand(0);
  case Instruction::SExt: return f_.sign_extend(operand(0), operand_bits());
  case Instruction::ZExt: return f_.zero_extend(operand(0), operand_bits());
  case Instruction::Trunc: return f_.truncate(operand(0), instruction.getType()->getIntegerBitWidth());
  case Instruction::Select: return f_.select(operand(0), operand(1), operand(2));
  case Instruction::ICmp: return comparison(cast<ICmpInst>(instruction));
  case Instruction::Call: return called(cast<CallInst>(instruction));
  case Instruction::Load: return member(cast<LoadInst>(instruction));
  case Instruction::PHI: return merged(cast<PHINode>(instruction));
  default: return isa<BinaryOperator>(instruction) ? arithmetic(cast<BinaryOperator>(instruction)) : Formulas::unknown;
  }
}

Formula Describer::arithmetic(BinaryOperator &operation) {
  const Formula a = number(operation.getOperand(0), operation.getParent());
  const Formula b = number(operation.getOperand(1), operation.getParent());
  const unsigned bits = operation.getType()->getIntegerBitWidth();
  if (bits == 1) switch (operation.getOpcode()) {
    case Instruction::And: return f_.both(a, b);
    case Instruction::Or: return f_.either(a, b);
    case Instruction::Xor: return f_.select(a, f_.negate(b), b);
    default: return Formulas::unknown;
    }
  switch (operation.getOpcode()) {
  case Instruction::Add: return f_.binary(Op::add, bits, a, b);
  case Instruction::Sub: return f_.binary(Op::subtract, bits, a, b);
  case Instruction::Mul: return f_.binary(Op::multiply, bits, a, b);
  case Instruction::SDiv: return f_.binary(Op::divide, bits, a, b);
  case Instruction::SRem: return f_.binary(Op::remainder, bits, a, b);
  case Instruction::UDiv: return f_.unsigned_binary(Op::divide, bits, a, b);
  case Instruction::URem: return f_.unsigned_binary(Op::remainder, bits, a, b);
  case Instruction::Shl: return f_.binary(Op::multiply, bits, a, f_.make({Op::power, 64, b}));
  case Instruction::AShr: return f_.binary(Op::shift_right, bits, a, b);
  case Instruction::LShr: return f_.unsigned_binary(Op::shift_right, bits, a, b);
  case Instruction::And: return f_.binary(Op::bit_and, bits, a, b);
  case Instruction::Or: return f_.binary(Op::bit_or, bits, a, b);
  case Instruction::Xor: return f_.binary(Op::bit_xor, bits, a, b);
  default: return Formulas::unknown;
  }
}

Formula Describer::compare(CmpInst::Predicate predicate, Formula a, Formula b) {
  if (predicate == CmpInst::ICMP_EQ) return f_.binary(Op::equal, 64, a, b);
  if (ICmpInst::isLT(predicate)) return f_.less(a, b, CmpInst::isSigned(predicate));
  if (ICmpInst::isGT(predicate)) return f_.less(b, a, CmpInst::isSigned(predicate));
  return f_.negate(compare(CmpInst::getInversePredicate(predicate), a, b));
}

Formula Describer::comparison(ICmpInst &test) {
  Value *left = test.getOperand(0), *right = test.getOperand(1);
  const BasicBlock *block = test.getParent();
  if (left->getType()->isIntegerTy(1) && test.isSigned()) return Formulas::unknown;
  if (!left->getType()->isPointerTy()) return compare(test.getPredicate(), number(left, block), number(right, block));
  if (isa<ConstantPointerNull>(left)) std::swap(left, right);
  const Places a = places(left, block), b = places(right, block);
  const auto is_one = [](const Places &some) { return some.size() == 1 && some[0].guard == Formulas::yes; };
  if (isa<ConstantPointerNull>(right) && test.isEquality() && is_one(a) && a[0].offset == Formulas::no &&
      !a[0].is_in_export) {
    const Formula pointer = a[0].member < 0
                                ? f_.make({Op::present, 64, a[0].parameter})
                                : f_.make({Op::argument, 64, a[0].parameter, static_cast<std::uint32_t>(a[0].member)});
    return compare(test.getPredicate(), pointer, Formulas::no);
  }
  if (!is_one(a) || !is_one(b) || a[0].start() != b[0].start()) return Formulas::unknown;
  return compare(test.isUnsigned() ? test.getSignedPredicate() : test.getPredicate(), a[0].offset, b[0].offset);
}

Formula Describer::called(CallInst &call) {
  const Function *callee = call.getCalledFunction();
  if (!callee || !callee->isDeclaration() || call.arg_empty() || call.getType()->isIntegerTy(1))
    return Formulas::unknown;
  const auto operand = [&](unsigned position) { return number(call.getArgOperand(position), call.getParent()); };
  const auto better = [&](CmpInst::Predicate predicate) {
    return f_.select(compare(predicate, operand(0), operand(1)), operand(0), operand(1));
  };
  if (const auto *extreme = dyn_cast<MinMaxIntrinsic>(&call)) return better(extreme->getPredicate());
  if (call.getIntrinsicID() == Intrinsic::expect) return operand(0);
  if (call.getIntrinsicID() == Intrinsic::abs)
    return f_.select(f_.less(operand(0), Formulas::no),
                     f_.binary(Op::subtract, call.getType()->getIntegerBitWidth(), Formulas::no, operand(0)),
                     operand(0));

  // OpenCL C's functions are mangled as "_Z", the name's length, the name, and a letter for each parameter.
  StringRef rest = callee->getName();
  size_t length = 0;
  if (!rest.consume_front("_Z") || rest.consumeInteger(10, length)) return Formulas::unknown;
  const StringRef name = rest.take_front(length), types = rest.substr(length);
  if (const bool is_signed = types == "ii" || types == "ll"; is_signed || types == "jj" || types == "mm") {
    if (name == "min") return better(is_signed ? CmpInst::ICMP_SLT : CmpInst::ICMP_ULT);
    if (name == "max") return better(is_signed ? CmpInst::ICMP_SGT : CmpInst::ICMP_UGT);
  }
  const auto *dimension = dyn_cast<ConstantInt>(call.getArgOperand(0));
  if (types != "j" || !dimension || dimension->uge(3)) return Formulas::unknown;
  return work_item_query(name, dimension->getZExtValue());
}

Formula Describer::work_item_query(StringRef name, unsigned dimension) {
  const auto leaf = [&](Op op) { return f_.make({op, 64, dimension}); };
  const Formula position = f_.binary(Op::subtract, 64, leaf(Op::index), leaf(Op::range_begin));
  return StringSwitch<Formula>(name)
      .Case("get_global_id", leaf(Op::index))
      .Case("get_global_offset", leaf(Op::range_begin))
      .Case("get_global_size", leaf(Op::range_size))
      .Case("get_local_size", leaf(Op::group_size))
      .Case("get_local_id", f_.binary(Op::remainder, 64, position, leaf(Op::group_size)))
      .Case("get_group_id", f_.binary(Op::divide, 64, position, leaf(Op::group_size)))
      .Case("get_num_groups", f_.binary(Op::divide, 64, leaf(Op::range_size), leaf(Op::group_size)))
      .Default(Formulas::unknown);
}

// A kernel changes only its own copy of a struct that is passed by value.
std::optional<std::pair<unsigned, std::uint32_t>> Describer::find_member(LoadInst &load) const {
  const DataLayout &layout = item_.getDataLayout();
  APInt offset(layout.getIndexTypeSizeInBits(load.getPointerOperandType()), 0);
  const auto *argument =
      dyn_cast<Argument>(load.getPointerOperand()->stripAndAccumulateConstantOffsets(layout, offset, true));
  if (!argument || !offset.isIntN(31)) return std::nullopt;
  const format::Parameter &parameter = parameters_[argument->getArgNo()];
  const auto start = static_cast<std::uint32_t>(offset.getZExtValue());
  if (parameter.role != format::Role::value || start + layout.getTypeStoreSize(load.getType()) > parameter.type.size)
    return std::nullopt;
  return std::pair(argument->getArgNo(), start);
}

Formula Describer::member(LoadInst &load) {
  const unsigned bits = load.getType()->getIntegerBitWidth();
  const auto found = find_member(load);
  return found && bits % 8 == 0 ? f_.make({Op::argument, bits, found->first, found->second}) : Formulas::unknown;
}

Formula Describer::merged(PHINode &phi) {
  BasicBlock &block = *phi.getParent();
  if (loops_.isLoopHeader(&block)) {
    if (Value *first = first_value(phi)) return number(first, &block);
    const SCEV *expression = evolution_.getSCEV(&phi);
    const auto *opaque = dyn_cast<SCEVUnknown>(expression);
    return opaque && opaque->getValue() == &phi ? Formulas::unknown : number(expression, &block);
  }
  Formula result = number(phi.getIncomingValue(0), &block);
  for (unsigned next = 1; next < phi.getNumIncomingValues(); ++next)
    if (const Formula other = number(phi.getIncomingValue(next), &block); other != result)
      result = f_.select(comes_from(*phi.getIncomingBlock(next), block), other, result);
  return result;
}

Formula Describer::number(const SCEV *expression, const BasicBlock *user) {
  const Step step(*this);
  if (step.is_too_much() || isa<SCEVCouldNotCompute>(expression) || !is_number(expression->getType()))
    return Formulas::unknown;
  if (const auto *fixed = dyn_cast<SCEVConstant>(expression)) return number(fixed->getValue(), user);
  if (const auto *opaque = dyn_cast<SCEVUnknown>(expression)) return number(opaque->getValue(), user);
  const unsigned bits = expression->getType()->getIntegerBitWidth();
  if (bits == 1 || expression->operands().empty()) return Formulas::unknown;
  const auto operands = map_to_vector(expression->operands(), [&](const SCEV *one) { return number(one, user); });
  if (is_contained(operands, Formulas::unknown)) return Formulas::unknown;
  const auto fold = [&](auto combine) {
    return std::accumulate(operands.begin() + 1, operands.end(), operands[0], combine);
  };
  const auto all = [&](Op op) { return fold([&](Formula a, Formula b) { return f_.binary(op, bits, a, b); }); };
  const auto best = [&](CmpInst::Predicate predicate) {
    return fold([&](Formula a, Formula b) { return f_.select(compare(predicate, a, b), a, b); });
  };
  const unsigned from = expression->operands()[0]->getType()->getIntegerBitWidth();
  switch (expression->getSCEVType()) {
  case scTruncate: return f_.truncate(operands[0], bits);
  case scZeroExtend: return f_.zero_extend(operands[0], from);
  case scSignExtend: return f_.sign_extend(operands[0], from);
  case scAddExpr: return all(Op::add);
  case scMulExpr: return all(Op::multiply);
  case scUDivExpr: return f_.unsigned_binary(Op::divide, bits, operands[0], operands[1]);
  case scSMaxExpr: return best(CmpInst::ICMP_SGT);
  case scSMinExpr: return best(CmpInst::ICMP_SLT);
  case scUMaxExpr: return best(CmpInst::ICMP_UGT);
  case scUMinExpr:
  case scSequentialUMinExpr: return best(CmpInst::ICMP_ULT);
  case scAddRecExpr: {
    const Loop &loop = *cast<SCEVAddRecExpr>(expression)->getLoop();
    if (operands.size() != 2 || !loop.contains(user)) return Formulas::unknown;
    return f_.binary(Op::add, bits, operands[0], f_.binary(Op::multiply, bits, operands[1], round_of(loop).first));
  }
  default: return Formulas::unknown;
  }
}

} // namespace oclcc::bounds
