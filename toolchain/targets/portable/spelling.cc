#include "targets/portable/spelling.hpp"

#include <charconv>

namespace oclcc::portable {
namespace {

/// The shortest digits that read back as the same number.
template <class Real> std::string digits_of(Real number) {
  std::array<char, 40> buffer{};
  std::string text(buffer.data(), std::to_chars(buffer.begin(), buffer.end(), number).ptr);
  return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

std::string spell_real(const ConstantFP &constant) {
  const APFloat &number = constant.getValueAPF();
  const bool single = constant.getType()->isFloatTy();
  if (!number.isFinite() || number.isDenormal())
    return (single ? "as_float(0x" : "as_double(0x") + utohexstr(number.bitcastToAPInt().getZExtValue()) +
           (single ? "u)" : "ul)");
  const std::string text = single ? digits_of(number.convertToFloat()) + "f" : digits_of(number.convertToDouble());
  return number.isNegative() ? "(" + text + ")" : text;
}

std::string spell_word(std::uint64_t number, unsigned bits) {
  return (number < 100000 ? std::to_string(number) : "0x" + utohexstr(number, true)) + (bits > 32 ? "ul" : "u");
}

bool is_struct(const Type *type) {
  return type->isAggregateType() || type->isVectorTy() || type->getPrimitiveSizeInBits() > 64;
}

unsigned length_of(const Type *type) {
  if (type->isStructTy()) return type->getStructNumElements();
  return type->isArrayTy() ? type->getArrayNumElements() : cast<FixedVectorType>(type)->getNumElements();
}

} // namespace

void unprintable(const Value &value) {
  std::string text;
  raw_string_ostream(text) << value;
  throw Unprintable(StringRef(text).trim().str());
}

std::string Names::take(const Twine &wish) {
  std::string name = wish.str();
  for (char &c : name)
    if (!isAlnum(c)) c = '_';
  for (std::string candidate = name;; candidate = name + "_" + std::to_string(++uses_[name] + 1))
    if (uses_.try_emplace(candidate, 0).second) return candidate;
}

const char *space_keyword(unsigned space) {
  return space == global_space     ? "__global"
         : space == local_space    ? "__local"
         : space == constant_space ? "__constant"
                                   : "__private";
}

const char *signed_type(unsigned bits) {
  return bits <= 8 ? "char" : bits <= 16 ? "short" : bits <= 32 ? "int" : "long";
}

std::string Spelling::declare(const std::string &name, const std::string &definition) {
  if (declared_.insert(name).second) declarations_ += "typedef " + definition + " " + name + ";\n";
  return name;
}

std::string Spelling::type(Type *type) {
  if (type->isVoidTy()) return "void";
  if (type->isFloatTy()) return "float";
  if (type->isDoubleTy()) return "double";
  if (type->isIntegerTy(1)) return "bool";
  if (type->isPointerTy())
    return type->getPointerAddressSpace() == flat_space
               ? "ulong"
               : space_keyword(type->getPointerAddressSpace()) + std::string(" uchar *");
  if (!is_struct(type)) return std::string("u") + signed_type(type->getPrimitiveSizeInBits());
  if (!type->isAggregateType() && !type->isVectorTy()) {
    const std::string limbs = std::to_string(divideCeil(type->getPrimitiveSizeInBits().getFixedValue(), 64));
    return declare("oclkit_limbs" + limbs, "struct { ulong e[" + limbs + "]; }");
  }
  if (const auto known = structs_.find(type); known != structs_.end()) return known->second;
  std::string members;
  if (type->isStructTy())
    for (const auto &[position, member] : enumerate(type->subtypes()))
      members += this->type(member) + " m" + std::to_string(position) + "; ";
  else
    members = this->type(type->getContainedType(0)) + " e[" + std::to_string(length_of(type)) + "]; ";
  return structs_[type] = declare(names_.take("oclkit_tuple"), "struct { " + members + "}");
}

std::string Spelling::memory_type(Type *type) {
  std::string plain = this->type(type->getScalarType());
  if (type->isVectorTy()) plain += std::to_string(length_of(type));
  return declare("oclkit_" + plain, plain + " __attribute__((may_alias))");
}

std::string Spelling::bytes_type(std::uint64_t size, Align align) {
  const unsigned word = std::min<std::uint64_t>({align.value(), 8, size & -size});
  return declare("oclkit_bytes" + std::to_string(size) + "_" + std::to_string(align.value()),
                 std::string("struct __attribute__((aligned(") + std::to_string(std::min(align.value(), size & -size)) +
                     "))) { u" + signed_type(8 * word) + " e[" + std::to_string(size / word) + "]; }");
}

std::string Spelling::initializer(const Constant &value) {
  Type *type = value.getType();
  if (!is_struct(type)) return constant(value);
  if (value.isNullValue() || isa<UndefValue>(value)) return "{0}";
  SmallVector<std::string> parts;
  if (type->isAggregateType() || type->isVectorTy()) {
    for (unsigned position = 0; position < length_of(type); ++position)
      parts.push_back(initializer(*value.getAggregateElement(position)));
  } else {
    const APInt bits =
        isa<ConstantFP>(value) ? cast<ConstantFP>(value).getValueAPF().bitcastToAPInt() : value.getUniqueInteger();
    for (const std::uint64_t limb : ArrayRef(bits.getRawData(), bits.getNumWords()))
      parts.push_back(spell_word(limb, 64));
  }
  return type->isStructTy() ? "{" + join(parts, ", ") + "}" : "{{" + join(parts, ", ") + "}}";
}

std::string Spelling::constant(const Constant &value) {
  Type *type = value.getType();
  if (is_struct(type)) return "((" + this->type(type) + ")" + initializer(value) + ")";
  if (isa<GlobalVariable>(value)) return "((" + this->type(type) + ")" + global(cast<GlobalValue>(value)) + ")";
  if (isa<UndefValue>(value)) return constant(*Constant::getNullValue(type));
  if (isa<ConstantPointerNull>(value))
    return type->getPointerAddressSpace() == flat_space ? "0ul" : "((" + this->type(type) + ")0)";
  if (const auto *integer = dyn_cast<ConstantInt>(&value))
    return spell_word(integer->getZExtValue(), integer->getBitWidth());
  if (Operator::getOpcode(&value) == Instruction::IntToPtr) return constant(*cast<Constant>(value.getOperand(0)));
  const auto *real = dyn_cast<ConstantFP>(&value);
  if (!real) unprintable(value);
  return type->is16bitFPTy() ? spell_word(real->getValueAPF().bitcastToAPInt().getZExtValue(), 16) : spell_real(*real);
}

const std::string &Spelling::global(const GlobalValue &value) {
  std::string &name = globals_[&value];
  StringRef own = value.getName();
  const bool generated = own.consume_front("__oclkit_");
  if (name.empty()) name = names_.take((generated ? "oclkit_" : "oclkit_c_") + own);
  return name;
}

std::string Spelling::member_path(Type *aggregate, ArrayRef<unsigned> indices) {
  std::string path;
  for (const unsigned index : indices) {
    path += aggregate->isStructTy() ? ".m" + std::to_string(index) : ".e[" + std::to_string(index) + "]";
    aggregate = aggregate->getContainedType(aggregate->isStructTy() ? index : 0);
  }
  return path;
}

} // namespace oclcc::portable
