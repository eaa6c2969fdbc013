// Fortran's types and array bounds, as a manifest describes them.
#include "frontend/fortran/symbols.hpp"

namespace oclcc::fortran {
namespace {

using format::Extent;
using format::TypeKind;
using Op = format::Term::Op;

/// Reads an integer expression as flang prints it, such as `int(2_4*max(n,1_4),kind=8)`.
class BoundReader {
public:
  BoundReader(ArrayRef<StringRef> parameters, Extent &terms) : parameters_(parameters), terms_(terms) {}

  bool read(StringRef text) {
    rest_ = text;
    return sum() && rest_.empty();
  }

private:
  bool emit(Op op, std::int64_t value = 0) {
    const size_t size = terms_.size();
    terms_.push_back({op, value});
    if (op == Op::constant || op == Op::parameter || terms_[size - 1].op != Op::constant ||
        terms_[size - 2].op != Op::constant)
      return true;
    const auto folded = format::evaluate(Extent(terms_.end() - 3, terms_.end()), {});
    terms_.resize(size - 2);
    return folded && emit(Op::constant, *folded);
  }
  bool negate() { return emit(Op::constant, -1) && emit(Op::multiply); }

  bool sum() {
    bool good = product();
    while (good && (rest_.starts_with("+") || rest_.starts_with("-"))) {
      const Op op = rest_.front() == '+' ? Op::add : Op::subtract;
      rest_ = rest_.drop_front();
      good = product() && emit(op);
    }
    return good;
  }

  bool product() {
    bool good = power();
    while (good && (rest_.starts_with("*") || rest_.starts_with("/"))) {
      const Op op = rest_.front() == '*' ? Op::multiply : Op::divide;
      rest_ = rest_.drop_front();
      good = power() && emit(op);
    }
    return good;
  }

  bool power() {
    if (rest_.consume_front("-")) return power() && negate();
    const size_t start = terms_.size();
    if (!primary()) return false;
    if (!rest_.consume_front("**")) return true;
    const Extent base(terms_.begin() + static_cast<std::ptrdiff_t>(start), terms_.end());
    std::int64_t exponent = 0;
    if (!literal(exponent) || exponent < 1 || exponent > 8) return false;
    for (; exponent > 1; --exponent) {
      append_range(terms_, base);
      terms_.push_back({Op::multiply});
    }
    return true;
  }

  bool literal(std::int64_t &value) {
    unsigned kind = 0;
    return !rest_.consumeInteger(10, value) && (!rest_.consume_front("_") || !rest_.consumeInteger(10, kind));
  }

  bool primary() {
    std::int64_t value = 0;
    if (!rest_.empty() && isDigit(rest_.front())) return literal(value) && emit(Op::constant, value);
    const StringRef name = rest_.take_while([](char c) { return isAlnum(c) || c == '_'; });
    rest_ = rest_.drop_front(name.size());
    if (!rest_.consume_front("(")) {
      const auto *found = find(parameters_, name);
      return !name.empty() && found != parameters_.end() && emit(Op::parameter, found - parameters_.begin());
    }
    if (!is_contained({"", "int", "__builtin_int", "max", "min"}, name)) return false;
    const auto operand = [&] { return sum() && (name != "min" || negate()); };
    bool good = operand();
    if (rest_.consume_front(",kind=")) good = good && literal(value);
    while (good && rest_.consume_front(",")) good = operand() && emit(Op::max);
    return good && rest_.consume_front(")") && (name != "min" || negate());
  }

  ArrayRef<StringRef> parameters_;
  Extent &terms_;
  StringRef rest_;
};

format::Type simple(TypeKind kind, std::string name, std::uint64_t size) {
  format::Type type;
  type.kind = kind;
  type.name = std::move(name);
  type.size = type.align = size;
  return type;
}

format::Type several(TypeKind kind, const format::Type &element, std::uint64_t count, const Twine &name) {
  format::Type type = simple(kind, name.str(), element.size * count);
  type.align = element.align;
  type.count = count;
  type.element = {element};
  return type;
}

format::Type array_of(const format::Type &element, std::uint64_t count) {
  const auto [base, bounds] = StringRef(element.name).split('[');
  return several(TypeKind::array, element, count, base + "[" + Twine(count) + (bounds.empty() ? "]" : "][") + bounds);
}

format::Type floating(std::uint64_t kind) {
  if (kind == 4 || kind == 8) return simple(TypeKind::floating, kind == 4 ? "float" : "double", kind);
  return kind < 4 ? simple(TypeKind::floating, kind == 2 ? "_Float16" : "__bf16", 2)
                  : simple(TypeKind::floating, kind == 10 ? "long double" : "__float128", 16);
}

/// Follows `use` to where a derived type is defined.
const Scope *find_type(const Scope &scope, StringRef name) {
  if (const Scope *own = scope.child("DerivedType", name)) return own;
  const Scope *global = &scope;
  while (global->parent) global = global->parent;
  if (const Symbol *symbol = scope.find(name); symbol && symbol->details.starts_with("Use from "))
    if (const Scope *module = global->child("Module", symbol->field(" in ")))
      return find_type(*module, symbol->field("from "));
  if (scope.parent) return find_type(*scope.parent, name);
  // The dump gives a type its first name, even where `use` has renamed or hidden it.
  SmallVector<const Scope *> matches;
  for (const Scope *other : scope.all())
    if (other->kind == "DerivedType" && other->name() == name) matches.push_back(other);
  return matches.size() == 1 ? matches[0] : nullptr;
}

format::Type record(const Scope &scope, const Symbol &heading, ArrayRef<const Symbol *> members) {
  format::Type type = simple(TypeKind::struct_, heading.name.str(), 0);
  type.align = std::max<std::uint64_t>(heading.number("alignment="), 1);
  type.size = alignTo(heading.number("size="), type.align);
  std::multimap<std::uint64_t, const Symbol *> by_offset;
  for (const Symbol *member : members) by_offset.emplace(member->number("offset="), member);
  for (const auto &[offset, member] : by_offset)
    type.members.push_back({member->name.str(), 8 * offset, 0, whole_type(scope, *member)});
  return type;
}

} // namespace

format::Type element_type(const Scope &scope, const Symbol &object) {
  auto [category, argument] = object.field("type: ").drop_back(!object.field("type: ").empty()).split('(');
  format::Type address = simple(TypeKind::pointer, "void *", 8);
  if (!object.is_object() || object.has("POINTER") || object.has("ALLOCATABLE")) return address;
  if (category == "TYPE") {
    const Scope *definition = find_type(scope, argument);
    if (!definition || definition->name().starts_with("__builtin_c_")) return address;
    if (definition->described) return *definition->described;
    SmallVector<const Symbol *> members;
    for (const Symbol &member : definition->symbols)
      if (member.is_object() || member.has("POINTER")) members.push_back(&member);
    format::Type type = record(*definition, definition->heading, members);
    // Fortran stubs then use the very type, from its module, and check each of its components.
    const Scope &home = *definition->parent;
    if (home.kind == "Module" && home.parent->kind == "Global" && definition->declaration() &&
        definition->declaration()->has("PUBLIC") &&
        none_of(members, [](const Symbol *member) { return member->has("PRIVATE"); }))
      type.name = (home.name() + "::" + type.name).str();
    return definition->described.emplace(type);
  }
  std::uint64_t kind = 0;
  if (argument.consumeInteger(10, kind)) return address;
  if (category == "REAL") return floating(kind);
  if (category == "COMPLEX") return several(TypeKind::complex, floating(kind), 2, "_Complex " + floating(kind).name);
  if (category == "CHARACTER") {
    const format::Type letter = simple(TypeKind::signed_, "char", 1);
    return !argument.ends_with(",1") ? address : kind == 1 ? letter : array_of(letter, kind);
  }
  if (category == "LOGICAL" && kind == 1) return simple(TypeKind::bool_, "_Bool", 1);
  static const char *const integers[] = {"signed char", "short", "int", "long", "__int128"};
  return simple(TypeKind::signed_,
                category == "LOGICAL" ? "logical(" + std::to_string(kind) + ")" : integers[Log2_64(kind)], kind);
}

format::Type whole_type(const Scope &scope, const Symbol &object) {
  format::Type type = element_type(scope, object);
  const std::vector<Extent> extents = extents_of(object).value_or(std::vector<Extent>{});
  for (const Extent &extent : reverse(extents)) type = array_of(type, format::evaluate(extent, {}).value_or(0));
  return type;
}

format::Type common_block_type(const Scope &scope, const Symbol &block) {
  SmallVector<const Symbol *> members;
  for (const StringRef name : split(block.details.rsplit(": ").second, ' '))
    if (const Symbol *member = scope.find(name)) members.push_back(member);
  return record(scope, block, members);
}

std::string spelling_of(const Symbol &object) {
  const size_t rank = split_outside(object.field("shape: "), ',').size();
  std::string type = object.is_object() ? object.field("type: ").lower() : "external";
  if (StringRef(type).starts_with("character(")) type = type.substr(0, type.find_first_of("_,")) + ")";
  return rank == 0 ? type : type + ", dimension(" + join(std::vector<StringRef>(rank, ":"), ",") + ")";
}

std::optional<std::vector<Extent>> extents_of(const Symbol &object, ArrayRef<StringRef> parameters) {
  std::vector<Extent> extents;
  const SmallVector<StringRef> dimensions = split_outside(object.field("shape: "), ',');
  for (const StringRef bounds : reverse(dimensions)) {
    const auto [lower, upper] = bounds.split(':');
    const std::string size = "max(" + upper.str() + (lower == "1_8" ? "" : "-(" + lower.str() + ")+1") + ",0)";
    if (!BoundReader(parameters, extents.emplace_back()).read(size)) return std::nullopt;
  }
  return extents;
}

} // namespace oclcc::fortran
