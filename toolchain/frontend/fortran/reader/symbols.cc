#include "frontend/fortran/reader/symbols.hpp"

#include <flang/Evaluate/expression.h>
#include <llvm/ADT/StringExtras.h>

namespace oclcc::fortran {
namespace {

namespace evaluate = Fortran::evaluate;
namespace format = oclkit::format;
using namespace Fortran::semantics;
using format::TypeKind;
using Fortran::common::TypeCategory;
using Op = format::Term::Op;

/// An integer expression in postfix order. It is missing if a launch could not work it out from the arguments.
using Terms = std::optional<format::Extent>;

Terms constant(std::int64_t value) { return format::Extent{{Op::constant, value}}; }

std::optional<std::int64_t> value_of(const Terms &terms) { return terms ? format::evaluate(*terms, {}) : std::nullopt; }

Terms combine(Terms left, Op op, const Terms &right) {
  if (!left || !right) return std::nullopt;
  llvm::append_range(*left, *right);
  left->push_back({op});
  const auto value = value_of(left);
  return value ? constant(*value) : left;
}

Terms negated(const Terms &terms) { return combine(terms, Op::multiply, constant(-1)); }

/// An array bound, a length or a kind.
struct Integer {
  std::string text; ///< as a user writes it, without the conversions and kinds that flang adds
  Terms terms;
};

class IntegerReader {
public:
  explicit IntegerReader(llvm::ArrayRef<Symbol *> dummies = {}) : dummies_(dummies) {}

  template <class T> Integer read(const evaluate::Expr<T> &expression) const {
    const Integer result = std::visit([this](const auto &node) { return this->read(node); }, expression.u);
    return result.text.empty() ? Integer{expression.AsFortran(), {}} : result;
  }

  Integer read(const Bound &bound) const {
    return bound.GetExplicit() ? read(*bound.GetExplicit()) : Integer{bound.isStar() ? "*" : "", {}};
  }

  Integer read(const ParamValue &length) const {
    return length.GetExplicit() ? read(*length.GetExplicit()) : Integer{length.AsFortran(), {}};
  }

private:
  template <class Other> Integer read(const Other &) const { return {}; }
  template <class T> Integer read(const evaluate::Convert<T, TypeCategory::Integer> &x) const { return read(x.left()); }
  template <class T> Integer read(const evaluate::Add<T> &x) const { return infix(x, "+", Op::add); }
  template <class T> Integer read(const evaluate::Subtract<T> &x) const { return infix(x, "-", Op::subtract); }
  template <class T> Integer read(const evaluate::Multiply<T> &x) const { return infix(x, "*", Op::multiply); }
  template <class T> Integer read(const evaluate::Divide<T> &x) const { return infix(x, "/", Op::divide); }

  template <class T> Integer read(const evaluate::Constant<T> &x) const {
    const auto value = x.GetScalarValue();
    return value ? Integer{std::to_string(value->ToInt64()), constant(value->ToInt64())} : Integer{};
  }

  template <class T> Integer read(const evaluate::Designator<T> &x) const {
    const auto *symbol = std::get_if<SymbolRef>(&x.u);
    if (!symbol) return {};
    const auto *found = llvm::find(dummies_, &**symbol);
    return {(*symbol)->name().ToString(),
            found == dummies_.end() ? Terms() : format::Extent{{Op::parameter, found - dummies_.begin()}}};
  }

  template <class T> Integer read(const evaluate::Parentheses<T> &x) const {
    const Integer inner = read(x.left());
    return {"(" + inner.text + ")", inner.terms};
  }

  template <class T> Integer read(const evaluate::Negate<T> &x) const {
    const Integer inner = read(x.left());
    return {"-" + inner.text, negated(inner.terms)};
  }

  template <class T> Integer read(const evaluate::Power<T> &x) const {
    const Integer base = read(x.left()), exponent = read(x.right());
    std::int64_t factors = value_of(exponent.terms).value_or(0);
    Terms terms = factors >= 1 && factors <= 8 ? base.terms : Terms();
    while (terms && --factors > 0) terms = combine(terms, Op::multiply, base.terms);
    return {base.text + "**" + exponent.text, terms};
  }

  template <class T> Integer read(const evaluate::Extremum<T> &x) const {
    return extreme(x.ordering == evaluate::Ordering::Less ? "min" : "max", {read(x.left()), read(x.right())});
  }

  template <class T> Integer read(const evaluate::FunctionRef<T> &call) const {
    const std::string name = call.proc().GetName();
    if (!call.proc().GetSpecificIntrinsic() || (name != "min" && name != "max")) return {};
    std::vector<Integer> operands;
    for (const auto &argument : call.arguments()) {
      const SomeExpr *any = argument ? argument->UnwrapExpr() : nullptr;
      const auto *integer = any ? std::get_if<SomeIntExpr>(&any->u) : nullptr;
      if (!integer) return {};
      operands.push_back(read(*integer));
    }
    return extreme(name, operands);
  }

  template <class Operation> Integer infix(const Operation &x, const char *sign, Op op) const {
    const Integer left = read(x.left()), right = read(x.right());
    return {left.text + sign + right.text, combine(left.terms, op, right.terms)};
  }

  /// The format has no minimum, so that is the negated maximum of the negated operands.
  static Integer extreme(const std::string &name, llvm::ArrayRef<Integer> operands) {
    const auto oriented = [&](const Terms &terms) { return name == "min" ? negated(terms) : terms; };
    Integer result{operands.front().text, oriented(operands.front().terms)};
    for (const Integer &operand : operands.drop_front())
      result = {result.text + "," + operand.text, combine(result.terms, Op::max, oriented(operand.terms))};
    return {name + "(" + result.text + ")", oriented(result.terms)};
  }

  llvm::ArrayRef<Symbol *> dummies_;
};

bool has(const Symbol &symbol, Attr attribute) { return symbol.attrs().test(attribute); }

bool is_indirect(const Symbol &symbol) { return has(symbol, Attr::POINTER) || has(symbol, Attr::ALLOCATABLE); }

llvm::ArrayRef<ShapeSpec> shape_of(const Symbol &symbol) {
  const auto *object = symbol.detailsIf<ObjectEntityDetails>();
  return object ? llvm::ArrayRef<ShapeSpec>(object->shape()) : llvm::ArrayRef<ShapeSpec>();
}

/// Slowest first. There are none if a bound is open, or depends on more than the dummies.
std::vector<format::Extent> extents_of(const Symbol &object, const IntegerReader &reader) {
  std::vector<format::Extent> extents;
  for (const ShapeSpec &bounds : llvm::reverse(shape_of(object))) {
    const Terms lower = reader.read(bounds.lbound()).terms;
    Terms size = reader.read(bounds.ubound()).terms;
    if (value_of(lower) != 1) size = combine(combine(size, Op::subtract, lower), Op::add, constant(1));
    size = combine(size, Op::max, constant(0));
    if (!size) return {};
    extents.push_back(*size);
  }
  return extents;
}

/// "type(particle)", or "real(8), dimension(0:n,*)".
std::string spelling_of(const Symbol &object) {
  if (!object.has<ObjectEntityDetails>() || !object.GetType()) return "external";
  const DeclTypeSpec &type = *object.GetType();
  const std::string element = type.category() == DeclTypeSpec::Character
                                  ? "character(" + IntegerReader().read(type.characterTypeSpec().length()).text + ")"
                                  : llvm::StringRef(type.AsFortran()).lower();
  std::vector<std::string> dimensions;
  for (const ShapeSpec &bounds : shape_of(object)) {
    const std::string lower = IntegerReader().read(bounds.lbound()).text;
    const std::string upper = IntegerReader().read(bounds.ubound()).text;
    dimensions.push_back(lower == "*" ? ".." : lower != "1" ? lower + ":" + upper : upper.empty() ? ":" : upper);
  }
  return dimensions.empty() ? element : element + ", dimension(" + llvm::join(dimensions, ",") + ")";
}

format::Type simple(TypeKind kind, std::string name, std::uint64_t size) {
  format::Type type;
  type.kind = kind;
  type.name = std::move(name);
  type.size = type.align = size;
  return type;
}

format::Type several(TypeKind kind, const format::Type &element, std::uint64_t count, const llvm::Twine &name) {
  format::Type type = simple(kind, name.str(), element.size * count);
  type.align = element.align;
  type.count = count;
  type.element = {element};
  return type;
}

format::Type array_of(const format::Type &element, std::uint64_t count) {
  const auto [base, bounds] = llvm::StringRef(element.name).split('[');
  return several(TypeKind::array, element, count,
                 base + "[" + llvm::Twine(count) + (bounds.empty() ? "]" : "][") + bounds);
}

format::Type floating(std::uint64_t kind) {
  if (kind == 4 || kind == 8) return simple(TypeKind::floating, kind == 4 ? "float" : "double", kind);
  return kind < 4 ? simple(TypeKind::floating, kind == 2 ? "_Float16" : "__bf16", 2)
                  : simple(TypeKind::floating, kind == 10 ? "long double" : "__float128", 16);
}

std::optional<format::Type> intrinsic_type(const DeclTypeSpec &type) {
  const TypeCategory category = type.AsIntrinsic()->category();
  const std::int64_t kind = value_of(IntegerReader().read(type.AsIntrinsic()->kind()).terms).value_or(1);
  if (category == TypeCategory::Real) return floating(kind);
  if (category == TypeCategory::Complex)
    return several(TypeKind::complex, floating(kind), 2, "_Complex " + floating(kind).name);
  if (category == TypeCategory::Character) {
    const auto length = value_of(IntegerReader().read(type.characterTypeSpec().length()).terms);
    if (kind != 1 || !length) return std::nullopt;
    const format::Type letter = simple(TypeKind::signed_, "char", 1);
    return length == 1 ? letter : array_of(letter, std::max<std::int64_t>(*length, 0));
  }
  if (category == TypeCategory::Logical)
    return kind == 1 ? simple(TypeKind::bool_, "_Bool", 1)
                     : simple(TypeKind::signed_, "logical(" + std::to_string(kind) + ")", kind);
  static const char *const integers[] = {"signed char", "short", "int", "long", "__int128"};
  return simple(TypeKind::signed_, integers[llvm::Log2_64(kind)], kind);
}

/// Symbol::IsFromModFile would also count a submodule of this file whose ancestor is in another.
bool is_foreign(const Scope &scope) {
  return scope.kind() == Scope::Kind::Module ? scope.IsModuleFile() : !scope.IsGlobal() && is_foreign(scope.parent());
}

std::string module_prefix(const Scope &module) {
  return (module.IsSubmodule() ? module_prefix(module.parent()) + "S" : "_QM") + module.GetName()->ToString();
}

class Describer {
public:
  Describer(const Locate &locate, Source &source) : locate_(locate), source_(source) {}

  void add_scope(const Scope &scope) {
    if (scope.symbol() && scope.symbol()->has<SubprogramDetails>()) add_procedure(*scope.symbol());
    for (const auto &[name, block] : scope.commonBlocks())
      if (!name.empty()) add_global(*block);
    for (const auto &[name, symbol] : scope) {
      source_.declares_malloc |= symbol->GetBindName() && *symbol->GetBindName() == "malloc";
      if (scope.kind() == Scope::Kind::Module && symbol->has<ObjectEntityDetails>() &&
          !symbol->test(Symbol::Flag::CompilerCreated))
        add_global(*symbol);
    }
    for (const Scope &child : scope.children())
      if (!child.IsIntrinsicModules()) add_scope(child);
  }

private:
  format::Type record(std::string name, std::uint64_t size, std::uint64_t align, std::vector<const Symbol *> members) {
    format::Type type = simple(TypeKind::struct_, std::move(name), 0);
    type.align = std::max<std::uint64_t>(align, 1);
    type.size = llvm::alignTo(size, type.align);
    llvm::stable_sort(members, [](const Symbol *a, const Symbol *b) { return a->offset() < b->offset(); });
    for (const Symbol *member : members)
      type.members.push_back({member->name().ToString(), 8 * member->offset(), 0, whole_type(*member)});
    return type;
  }

  /// The compiler's own types, such as c_funptr, and those with parameters have no layout that a host could rely on.
  std::optional<format::Type> derived_type(const DerivedTypeSpec &type) {
    const Scope *definition = type.scope(), &home = type.typeSymbol().owner();
    if (!definition || !type.parameters().empty() || home.parent().IsIntrinsicModules()) return std::nullopt;
    if (const auto known = derived_types_.find(definition); known != derived_types_.end()) return known->second;
    // A type that leads to itself has none.
    if (!open_types_.insert(definition).second) return std::nullopt;
    std::vector<const Symbol *> members;
    for (const auto &[name, member] : *definition)
      if (member->has<ObjectEntityDetails>() || has(*member, Attr::POINTER)) members.push_back(&*member);
    // With its module's name, Fortran stubs use the very type, and check each of its components.
    const Symbol *declared = home.IsModule() ? home.FindSymbol(type.typeSymbol().name()) : nullptr;
    const bool is_public = declared && has(*declared, Attr::PUBLIC) &&
                           llvm::none_of(members, [](const Symbol *member) { return has(*member, Attr::PRIVATE); });
    const std::string name = (is_public ? home.GetName()->ToString() + "::" : "") + type.typeSymbol().name().ToString();
    return derived_types_[definition] = record(name, definition->size(), definition->alignment().value_or(1), members);
  }

  format::Type element_type(const Symbol &object) {
    const format::Type address = simple(TypeKind::pointer, format::descriptor_name, 8);
    const DeclTypeSpec *type = object.has<ObjectEntityDetails>() ? object.GetType() : nullptr;
    if (!type || type->IsPolymorphic()) return address;
    if (type->AsDerived() && type->AsDerived()->typeSymbol().GetUltimate().name() == "__builtin_c_ptr")
      return is_indirect(object) ? address : simple(TypeKind::pointer, "type(c_ptr)", 8);
    const auto element = type->AsDerived() ? derived_type(*type->AsDerived()) : intrinsic_type(*type);
    if (!element || !is_indirect(object)) return element.value_or(address);
    // A copy of a pointer component's target would not be what other pointers lead to.
    const bool is_pointer = has(object, Attr::POINTER);
    if (object.owner().kind() != Scope::Kind::Module && (is_pointer || !object.owner().IsDerivedType())) return address;
    const std::uint64_t rank = shape_of(object).size();
    return {TypeKind::pointer,
            is_pointer ? "pointer" : "allocatable",
            24 + 24 * rank + (type->AsDerived() ? 16 : 0),
            8,
            rank,
            {*element},
            {}};
  }

  format::Type whole_type(const Symbol &symbol) {
    if (const auto *block = symbol.detailsIf<CommonBlockDetails>()) {
      std::vector<const Symbol *> members;
      for (const auto &member : block->objects()) members.push_back(&*member);
      return record(symbol.name().ToString(), symbol.size(), block->alignment(), members);
    }
    format::Type type = element_type(symbol);
    const std::vector<format::Extent> extents = extents_of(symbol, IntegerReader());
    for (const format::Extent &extent : llvm::reverse(extents)) type = array_of(type, value_of(extent).value_or(0));
    return type;
  }

  /// The symbol is null for the label of an alternate return.
  Dummy dummy_of(const Symbol *symbol, const IntegerReader &reader) {
    Dummy dummy;
    dummy.parameter.name = symbol ? symbol->name().ToString() : "*";
    if (!symbol) return dummy;
    dummy.parameter.spelling = spelling_of(*symbol);
    dummy.parameter.type = element_type(*symbol);
    dummy.parameter.extents = extents_of(*symbol, reader);
    const auto *object = symbol->detailsIf<ObjectEntityDetails>();
    dummy.is_data = object != nullptr;
    if (object && object->IsAssumedShape() && !is_indirect(*symbol)) dummy.parameter.rank = object->shape().size();
    dummy.parameter.is_contiguous = has(*symbol, Attr::CONTIGUOUS);
    dummy.has_descriptor = is_indirect(*symbol) || (object && (object->IsAssumedShape() || object->IsAssumedRank()));
    dummy.is_scalar = shape_of(*symbol).empty();
    dummy.is_value = has(*symbol, Attr::VALUE);
    dummy.intent_in = has(*symbol, Attr::INTENT_IN) || has(*symbol, Attr::INTENT_INOUT);
    dummy.intent_out = has(*symbol, Attr::INTENT_OUT) || has(*symbol, Attr::INTENT_INOUT);
    return dummy;
  }

  std::int32_t add_names(const Scope &scope) {
    if (const auto known = scopes_.find(&scope); known != scopes_.end()) return known->second;
    Names names;
    if (!scope.IsTopLevel()) names.host = add_names(scope.parent());
    for (const auto &[name, symbol] : scope) {
      const Symbol &meant = symbol->GetUltimate();
      const bool is_linked =
          meant.owner().kind() == Scope::Kind::Module || meant.owner().IsGlobal() || has(meant, Attr::EXTERNAL);
      const auto *entity = meant.detailsIf<ProcEntityDetails>();
      const auto *subprogram = meant.detailsIf<SubprogramDetails>();
      const bool is_dummy = (entity && entity->isDummy()) || (subprogram && subprogram->isDummy());
      names.linker_names[name.ToString()] = is_linked && !is_dummy ? linker_name(meant) : "";
    }
    source_.scopes.push_back(std::move(names));
    return scopes_[&scope] = static_cast<std::int32_t>(source_.scopes.size()) - 1;
  }

  void add_procedure(const Symbol &symbol) {
    const auto &details = symbol.get<SubprogramDetails>();
    Procedure procedure;
    procedure.is_outermost = (symbol.owner().IsGlobal() || symbol.owner().kind() == Scope::Kind::Module) &&
                             !details.isInterface() && !is_foreign(symbol.owner());
    procedure.binds_c = has(symbol, Attr::BIND_C);
    // The procedure of a reduction may be in another file.
    const bool may_reduce = details.dummyArgs().size() == 2;
    if (!procedure.is_outermost && !procedure.binds_c && !may_reduce) return;
    procedure.name = symbol.name().ToString();
    procedure.linker_name = linker_name(symbol);
    if (procedure.is_outermost && symbol.scope()) procedure.scope = add_names(*symbol.scope());
    for (const Symbol *dummy : details.dummyArgs())
      procedure.dummies.push_back(dummy_of(dummy, IntegerReader(details.dummyArgs())));
    if (details.isFunction()) {
      procedure.result = element_type(details.result());
      procedure.result_spelling = spelling_of(details.result());
    }
    source_.procedures.push_back(std::move(procedure));
  }

  void add_global(const Symbol &symbol) {
    // Each procedure that uses a common block declares it again.
    if (!linker_names_.insert(linker_name(symbol)).second) return;
    Global &global = source_.globals.emplace_back();
    global.name = symbol.name().ToString();
    global.linker_name = linker_name(symbol);
    global.scope = symbol.owner().GetName().value_or(SourceName()).ToString();
    global.location = locate_(symbol);
    global.type = whole_type(symbol);
    if (symbol.has<ObjectEntityDetails>()) global.spelling = spelling_of(symbol);
    global.is_foreign = is_foreign(symbol.owner());
    global.is_constant = has(symbol, Attr::PARAMETER);
    global.binds_c = has(symbol, Attr::BIND_C);
  }

  const Locate &locate_;
  Source &source_;
  std::map<const Scope *, format::Type> derived_types_;
  std::map<const Scope *, std::int32_t> scopes_;
  std::set<const Scope *> open_types_;
  std::set<std::string> linker_names_;
};

} // namespace

std::string linker_name(const Symbol &symbol) {
  if (const std::string *name = symbol.GetBindName(); name && !name->empty()) return *name;
  const std::string name = symbol.name().ToString();
  if (symbol.owner().kind() != Scope::Kind::Module || has(symbol, Attr::EXTERNAL) || symbol.has<CommonBlockDetails>())
    return name + "_";
  const auto *procedure = symbol.detailsIf<SubprogramDetails>();
  // A separate module procedure is named after the module that has its interface.
  const Symbol &declared = procedure && procedure->moduleInterface() ? *procedure->moduleInterface() : symbol;
  return module_prefix(declared.owner()) + (procedure ? "P" : "E") + name;
}

void describe_scope(const Scope &scope, const Locate &locate, Source &source) {
  Describer(locate, source).add_scope(scope);
}

} // namespace oclcc::fortran
