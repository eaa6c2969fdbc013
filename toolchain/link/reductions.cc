#include "link/reductions.hpp"

#include "link/join.hpp"

namespace oclcc {

using format::Role;
using format::TypeKind;

namespace {

Type *number_type(const Module &module, const format::Type &number) {
  LLVMContext &context = module.getContext();
  if (Type *plain = plain_type(context, number)) return plain;
  if (number.is_integer()) return IntegerType::get(context, number.size * 8);
  const bool x87 = number.name == "long double" && Triple(module.getTargetTriple()).isX86();
  return x87 ? Type::getX86_FP80Ty(context) : Type::getFP128Ty(context);
}

/// Covers the bytes from the last piece up to `end`, such as padding and bit-fields, with integers.
void pad_pieces(SmallVector<Piece> &pieces, LLVMContext &context, std::uint64_t &covered, std::uint64_t end) {
  while (covered < end) {
    const std::uint64_t size = MinAlign(covered, std::min<std::uint64_t>(bit_floor(end - covered), 8));
    pieces.push_back({std::exchange(covered, covered + size), IntegerType::get(context, 8 * size)});
  }
}

void add_pieces(SmallVector<Piece> &pieces, LLVMContext &context, const format::Type &type, std::uint64_t offset,
                std::uint64_t &covered) {
  if (Type *plain = plain_type(context, type)) {
    if (offset < covered || offset % type.size != 0) return;
    pad_pieces(pieces, context, covered, offset);
    pieces.push_back({offset, plain});
    covered += type.size;
    return;
  }
  for (std::uint64_t i = 0; i < type.count && !type.element.empty(); ++i)
    add_pieces(pieces, context, type.element[0], offset + i * type.element[0].size, covered);
  for (const format::Member &member : type.members)
    if (member.bit_width == 0) add_pieces(pieces, context, member.type, offset + member.offset / 8, covered);
}

void call_reduction_thunk(IRBuilderBase &builder, const Twine &name, ArrayRef<Value *> arguments) {
  CallInst *call = call_named(builder, name, builder.getVoidTy(), arguments);
  if (!call->getCalledFunction()->hasOptNone()) call->addFnAttr(Attribute::AlwaysInline);
}

} // namespace

SmallVector<Piece> pieces_of(LLVMContext &context, const format::Type &type) {
  SmallVector<Piece> pieces;
  std::uint64_t covered = 0;
  add_pieces(pieces, context, type, 0, covered);
  pad_pieces(pieces, context, covered, type.size);
  return pieces;
}

Reduction::Reduction(const format::Parameter &parameter, unsigned place)
    : position(place), role(parameter.role), scalar(parameter.type),
      per_element(scalar.kind == TypeKind::complex && role == Role::sum ? 2 : 1), count(parameter.count * per_element),
      nans(parameter.nans), is_truth(parameter.is_truth || scalar.kind == TypeKind::bool_), thunks(parameter.thunks) {
  if (per_element == 2) scalar = parameter.type.element[0];
  if (is_truth && role == Role::sum) role = Role::max;
  if (is_truth && role == Role::product) role = Role::min;
}

Type *Reduction::type(const Module &module) const { return number_type(module, scalar); }

Constant *Reduction::identity(const Module &module) const {
  Type *number = type(module);
  if (is_contained({Role::sum, Role::or_, Role::xor_}, role)) return Constant::getNullValue(number);
  if (nans == format::Nans::skipped) return ConstantFP::getNaN(number);
  if (number->isFloatingPointTy())
    return role == Role::product ? ConstantFP::get(number, 1.0) : ConstantFP::getInfinity(number, role == Role::max);
  if (is_truth || role == Role::product || role == Role::eqv) return ConstantInt::get(number, role != Role::max);
  if (role == Role::and_) return Constant::getAllOnesValue(number);
  const unsigned bits = number->getIntegerBitWidth();
  if (scalar.kind == TypeKind::unsigned_)
    return ConstantInt::get(number, role == Role::min ? APInt::getMaxValue(bits) : APInt::getZero(bits));
  return ConstantInt::get(number, role == Role::min ? APInt::getSignedMaxValue(bits) : APInt::getSignedMinValue(bits));
}

Value *Reduction::combine(IRBuilderBase &builder, Value *a, Value *b) const {
  const bool real = a->getType()->isFPOrFPVectorTy();
  switch (role) {
  case Role::sum: return real ? builder.CreateFAdd(a, b) : builder.CreateAdd(a, b);
  case Role::product: return real ? builder.CreateFMul(a, b) : builder.CreateMul(a, b);
  // What the host passes may be any number that is true.
  case Role::and_: return is_truth ? builder.CreateSelect(builder.CreateIsNull(b), b, a) : builder.CreateAnd(a, b);
  case Role::or_: return builder.CreateOr(a, b);
  case Role::xor_: return builder.CreateXor(a, b);
  case Role::eqv: return builder.CreateXor(builder.CreateXor(a, b), ConstantInt::get(a->getType(), 1));
  default: break;
  }
  const auto less = real ? CmpInst::FCMP_OLT : scalar.kind == TypeKind::signed_ ? CmpInst::ICMP_SLT : CmpInst::ICMP_ULT;
  Value *takes_b = role == Role::min ? builder.CreateCmp(less, b, a) : builder.CreateCmp(less, a, b);
  if (real && nans != format::Nans::kept) {
    Value *tested = nans == format::Nans::propagated ? b : a;
    takes_b = builder.CreateOr(takes_b, builder.CreateFCmpUNO(tested, tested));
  }
  return builder.CreateSelect(takes_b, b, a);
}

Value *Reduction::element(IRBuilderBase &builder, Value *array, Value *index) const {
  return builder.CreateInBoundsGEP(is_simple() ? type(*builder.GetInsertBlock()->getModule())
                                               : ArrayType::get(builder.getInt8Ty(), scalar.size),
                                   array, index);
}

Value *Reduction::allocate(IRBuilderBase &builder, std::uint64_t scalars, const Twine &name) const {
  if (!is_simple())
    return oclcc::allocate(builder, scalars * scalar.size, Align(std::max<std::uint64_t>(scalar.align, 8)), name);
  return oclcc::allocate(builder, ArrayType::get(type(*builder.GetInsertBlock()->getModule()), scalars), name);
}

void Reduction::start_one(IRBuilderBase &builder, Value *target) const {
  const Module &module = *builder.GetInsertBlock()->getModule();
  if (role == Role::custom) return call_reduction_thunk(builder, start_thunk + thunks, {target});
  if (is_simple()) return builder.CreateStore(identity(module), target), void();
  Type *half = number_type(module, scalar.element[0]);
  builder.CreateStore(ConstantFP::get(half, 1.0), target);
  builder.CreateStore(ConstantFP::get(half, 0.0), byte_offset(builder, target, scalar.size / 2));
}

void Reduction::copy_one(IRBuilderBase &builder, Value *target, Value *source) const {
  if (is_simple())
    return builder.CreateStore(builder.CreateLoad(type(*builder.GetInsertBlock()->getModule()), source), target),
           void();
  for (const auto &[start, piece] : pieces_of(builder.getContext(), scalar)) {
    const Align align(MinAlign(scalar.align, start));
    Value *value = builder.CreateAlignedLoad(piece, byte_offset(builder, source, start), align);
    builder.CreateAlignedStore(value, byte_offset(builder, target, start), align);
  }
}

void Reduction::merge_one(IRBuilderBase &builder, Value *target, Value *source) const {
  if (role == Role::custom) return call_reduction_thunk(builder, combine_thunk + thunks, {target, source});
  Type *number = number_type(*builder.GetInsertBlock()->getModule(), is_simple() ? scalar : scalar.element[0]);
  Value *a = builder.CreateLoad(number, target), *c = builder.CreateLoad(number, source);
  if (is_simple()) return builder.CreateStore(combine(builder, a, c), target), void();
  // (a + bi)(c + di)
  Value *imaginary = byte_offset(builder, target, scalar.size / 2), *b = builder.CreateLoad(number, imaginary);
  Value *d = builder.CreateLoad(number, byte_offset(builder, source, scalar.size / 2));
  Value *ac = builder.CreateFMul(a, c), *bd = builder.CreateFMul(b, d);
  Value *ad = builder.CreateFMul(a, d), *bc = builder.CreateFMul(b, c);
  builder.CreateStore(builder.CreateFSub(ac, bd), target);
  builder.CreateStore(builder.CreateFAdd(ad, bc), imaginary);
}

Value *Reduction::start(IRBuilderBase &builder) const {
  Value *array = allocate(builder, count, "partial");
  emit_loop(builder, builder.getInt64(count), [&](Value *i) { start_one(builder, element(builder, array, i)); });
  return array;
}

void Reduction::merge(IRBuilderBase &builder, Value *target, Value *source) const {
  emit_loop(builder, builder.getInt64(count), [&](Value *i) {
    Value *address = element(builder, target, i);
    merge_one(builder, address, element(builder, source, i));
  });
}

std::vector<Reduction> reductions_of(const std::vector<format::Parameter> &parameters) {
  std::vector<Reduction> reductions;
  for (const auto &[position, parameter] : enumerate(parameters)) {
    if (!parameter.is_reduction() || parameter.is_large_reduction()) continue;
    const std::uint64_t offset = partial_size(reductions);
    reductions.emplace_back(parameter, position).offset = offset;
  }
  return reductions;
}

std::vector<Reduction> large_reductions_of(const std::vector<format::Parameter> &parameters) {
  std::vector<Reduction> reductions;
  for (const auto &[position, parameter] : enumerate(parameters))
    if (parameter.is_large_reduction()) reductions.emplace_back(parameter, position);
  return reductions;
}

std::uint64_t partial_size(ArrayRef<Reduction> reductions) {
  return reductions.empty() ? 0 : alignTo(reductions.back().offset + reductions.back().size(), 16);
}

SmallVector<Function *> reduction_thunks(const Module &module, ArrayRef<format::Parameter> parameters) {
  SmallVector<Function *> thunks;
  for (const format::Parameter &parameter : parameters)
    for (const char *kind : {start_thunk, combine_thunk})
      if (Function *thunk = parameter.thunks.empty() ? nullptr : module.getFunction(kind + parameter.thunks))
        thunks.push_back(thunk);
  return thunks;
}

Value *emit_element_count(IRBuilderBase &builder, Function &item, ArrayRef<format::Parameter> parameters,
                          unsigned position) {
  using Op = format::Term::Op;
  if (parameters[position].count != 0) return builder.getInt64(parameters[position].count);
  static const std::map<Op, Instruction::BinaryOps> operators{{Op::add, Instruction::Add},
                                                              {Op::subtract, Instruction::Sub},
                                                              {Op::multiply, Instruction::Mul},
                                                              {Op::divide, Instruction::SDiv}};
  Value *count = builder.getInt64(1);
  for (const format::Extent &extent : parameters[position].extents) {
    SmallVector<Value *> stack;
    for (const auto &[op, value] : extent) {
      if (op == Op::constant) {
        stack.push_back(builder.getInt64(value));
      } else if (op == Op::parameter) {
        const format::Type &type = parameters[value].type;
        Value *number = item.getArg(value);
        if (number->getType()->isPointerTy()) number = builder.CreateLoad(builder.getIntNTy(8 * type.size), number);
        stack.push_back(builder.CreateIntCast(number, builder.getInt64Ty(), type.kind == TypeKind::signed_));
      } else {
        Value *right = stack.pop_back_val();
        stack.back() = op == Op::max ? builder.CreateBinaryIntrinsic(Intrinsic::smax, stack.back(), right)
                                     : builder.CreateBinOp(operators.at(op), stack.back(), right);
      }
    }
    count = builder.CreateMul(count, builder.CreateBinaryIntrinsic(Intrinsic::smax, stack.back(), builder.getInt64(0)));
  }
  return count;
}

} // namespace oclcc
