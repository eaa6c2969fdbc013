#include "frontend/fortran/reader/tree.hpp"

#include "frontend/fortran/reader/symbols.hpp"

#include <flang/Parser/parse-tree-visitor.h>
#include <flang/Semantics/tools.h>

namespace oclcc::fortran {
namespace {

template <class Class> constexpr std::int32_t kind_of = -1;
template <class Class> constexpr std::int32_t kind_of<parser::Statement<Class>> = Node::statement;
#define OCLCC_KIND_OF(kind, type) template <> constexpr std::int32_t kind_of<parser::type> = Node::kind;
OCLCC_FORTRAN_NODES(OCLCC_KIND_OF)

class SymbolList {
public:
  SymbolList(Tree &tree, llvm::StringRef text, semantics::SemanticsContext &context)
      : tree_(tree), text_(text), context_(context) {}

  std::int32_t number_of(const semantics::Symbol *given) {
    if (!given) return -1;
    const semantics::Symbol &symbol = given->GetUltimate();
    const auto [known, is_new] = numbers_.try_emplace(&symbol, tree_.symbols.size());
    const std::int32_t number = known->second;
    if (!is_new) return number;
    tree_.symbols.emplace_back();
    Symbol described = describe(symbol);
    tree_.symbols[number] = std::move(described);
    return number;
  }

private:
  Symbol describe(const semantics::Symbol &symbol) {
    using namespace semantics;
    fortran::Symbol result;
    result.name = symbol.name().ToString();
    const Scope &owner = symbol.owner();
    if (text_.begin() <= symbol.name().begin() && symbol.name().begin() < text_.end())
      result.position = symbol.name().begin() - text_.begin();
    if (owner.kind() == Scope::Kind::Module) result.module = owner.GetName()->ToString();
    result.flags = flags_of(symbol);
    if (const auto *type = symbol.detailsIf<DerivedTypeDetails>()) {
      result.kind = fortran::Symbol::type_name;
      for (const SourceName &name : type->componentNames())
        if (const auto found = symbol.scope() ? symbol.scope()->find(name) : Scope::const_iterator();
            symbol.scope() && found != symbol.scope()->end())
          result.members.push_back(number_of(&*found->second));
    } else if (symbol.has<CommonBlockDetails>()) {
      result.kind = fortran::Symbol::common_block;
      result.size = static_cast<std::int64_t>(symbol.size());
      result.linker_name = result.name.empty() ? "__BLNK__" : linker_name(symbol);
    } else if (symbol.has<GenericDetails>() || symbol.has<ProcBindingDetails>() || IsProcedure(symbol)) {
      describe_procedure(symbol, result);
    } else if (symbol.has<ObjectEntityDetails>() || symbol.has<EntityDetails>() || symbol.has<AssocEntityDetails>()) {
      describe_object(symbol, result);
    }
    if (context_.HasError(symbol) || symbol.has<UseErrorDetails>() || symbol.has<UnknownDetails>())
      if (result.kind != fortran::Symbol::procedure) result.kind = fortran::Symbol::unknown;
    return result;
  }

  static std::uint32_t flags_of(const semantics::Symbol &symbol) {
    using namespace semantics;
    using Own = fortran::Symbol;
    const Scope &owner = symbol.owner();
    const auto is = [&](Attr attribute) { return symbol.attrs().test(attribute); };
    const std::string mark = declared_prefix + symbol.name().ToString();
    std::uint32_t flags = 0;
    for (const auto &[flag, holds] : std::initializer_list<std::pair<Own::Flag, bool>>{
             {Own::in_module, owner.kind() == Scope::Kind::Module},
             {Own::in_construct, llvm::is_contained({Scope::Kind::BlockConstruct, Scope::Kind::Forall,
                                                     Scope::Kind::OtherConstruct, Scope::Kind::ImpliedDos},
                                                    owner.kind())},
             {Own::is_dummy, IsDummy(symbol) || IsFunctionResult(symbol)},
             {Own::is_saved, owner.kind() != Scope::Kind::MainProgram && IsSaved(symbol)},
             {Own::is_allocatable, is(Attr::ALLOCATABLE)},
             {Own::is_pointer, is(Attr::POINTER)},
             {Own::is_target, is(Attr::TARGET)},
             {Own::is_optional, is(Attr::OPTIONAL)},
             {Own::is_input, is(Attr::INTENT_IN) || is(Attr::VALUE)},
             {Own::is_implicit, symbol.test(semantics::Symbol::Flag::Implicit)},
             {Own::is_declared, owner.find(SourceName(mark)) != owner.end()},
             {Own::is_elemental, is(Attr::ELEMENTAL)},
             {Own::is_intrinsic, is(Attr::INTRINSIC)},
             {Own::is_parent, symbol.test(semantics::Symbol::Flag::ParentComp)}})
      if (holds) flags |= flag;
    return flags;
  }

  void describe_procedure(const semantics::Symbol &symbol, Symbol &result) {
    using namespace semantics;
    using Own = fortran::Symbol;
    result.kind = Own::procedure;
    if (const auto *generic = symbol.detailsIf<GenericDetails>()) {
      result.flags |= Own::is_generic;
      for (const semantics::Symbol &specific : generic->specificProcs()) result.members.push_back(number_of(&specific));
      return;
    }
    if (const auto *binding = symbol.detailsIf<ProcBindingDetails>()) {
      result.flags |= Own::is_generic;
      return result.members.push_back(number_of(&binding->symbol()));
    }
    if (const auto *subprogram = symbol.detailsIf<SubprogramDetails>())
      for (const semantics::Symbol *dummy : subprogram->dummyArgs()) result.members.push_back(number_of(dummy));
    if (result.has(Own::is_intrinsic)) {
      using Fortran::evaluate::IntrinsicClass;
      const IntrinsicClass kind = context_.intrinsics().GetIntrinsicClass(result.name);
      if (context_.intrinsics().IsIntrinsicFunction(result.name)) result.flags |= Own::is_pure;
      if (kind == IntrinsicClass::elementalFunction) result.flags |= Own::is_elemental;
      if (kind == IntrinsicClass::inquiryFunction) result.flags |= Own::is_inquiry;
      return;
    }
    if (IsPureProcedure(symbol)) result.flags |= Own::is_pure;
    if (symbol.has<ProcEntityDetails>() && !symbol.HasExplicitInterface()) result.flags |= Own::is_external;
    describe_type(symbol, result);
  }

  void describe_object(const semantics::Symbol &symbol, Symbol &result) {
    using namespace semantics;
    using Own = fortran::Symbol;
    result.kind = IsNamedConstant(symbol) ? Own::constant : Own::variable;
    describe_type(symbol, result);
    if (result.category.empty()) result.kind = Own::unknown;
    if (result.has(Own::in_module)) result.linker_name = linker_name(symbol);
    result.lower.assign(std::max(symbol.Rank(), 0), Own::varies);
    result.upper = result.lower;
    const auto *object = symbol.detailsIf<ObjectEntityDetails>();
    if (symbol.has<AssocEntityDetails>() || FindEquivalenceSet(symbol)) result.flags |= Own::is_alias;
    if (!object) return;
    if (object->IsAssumedRank()) result.kind = Own::other;
    if (IsAssumedSizeArray(symbol)) result.flags |= Own::is_assumed_size;
    if (symbol.attrs().test(Attr::CONTIGUOUS) || !(IsPointer(symbol) || IsAssumedShape(symbol)))
      result.flags |= Own::is_contiguous;
    result.block = number_of(object->commonBlock());
    for (std::size_t d = 0; d < result.rank(); ++d) {
      result.lower[d] = constant(object->shape()[d].lbound().GetExplicit());
      result.upper[d] = constant(object->shape()[d].ubound().GetExplicit());
    }
    if (result.kind == Own::constant && object->init() && !result.has(Own::in_module))
      result.value = object->init()->AsFortran();
  }

  template <class Expression> std::int64_t constant(const std::optional<Expression> &number) const {
    if (!number) return Symbol::varies;
    return Fortran::evaluate::ToInt64(*number).value_or(Symbol::varies);
  }

  void describe_type(const semantics::Symbol &symbol, Symbol &result) {
    const semantics::DeclTypeSpec *type = symbol.GetType();
    if (!type) return;
    if (type->IsPolymorphic() || type->IsAssumedType()) result.flags |= Symbol::is_polymorphic;
    const semantics::IntrinsicTypeSpec *plain = type->AsIntrinsic();
    if (!plain) {
      result.category = "type";
      if (type->AsDerived()) result.type = number_of(&type->AsDerived()->typeSymbol());
      return;
    }
    result.category = llvm::StringRef(EnumToString(plain->category())).lower();
    result.kind_number = static_cast<std::int32_t>(Fortran::evaluate::ToInt64(plain->kind()).value_or(0));
    result.size = (result.kind_number == 10 ? 16 : result.kind_number) * (result.category == "complex" ? 2 : 1);
    if (result.category != "character") return;
    const std::int64_t length = constant(type->characterTypeSpec().length().GetExplicit());
    result.size = length == Symbol::varies ? length : length * result.size;
  }

  Tree &tree_;
  llvm::StringRef text_;
  semantics::SemanticsContext &context_;
  std::map<const semantics::Symbol *, std::int32_t> numbers_;
};

class NodeList {
public:
  NodeList(Tree &tree, llvm::StringRef text, semantics::SemanticsContext &context)
      : text_(text), symbols_(tree, text, context), open_{&tree.root} {}

  template <class Class> bool Pre(const Class &) {
    if constexpr (kind_of<Class> >= 0) open(kind_of<Class>);
    return true;
  }
  template <class Class> void Post(const Class &part) {
    if constexpr (std::is_same_v<Class, parser::Name>) open_.back()->symbol = symbols_.number_of(part.symbol);
    if constexpr (std::is_same_v<Class, parser::Expr> || std::is_same_v<Class, parser::Variable>)
      if (part.typedExpr && part.typedExpr->v) note_value(*part.typedExpr->v);
    if constexpr (std::is_same_v<Class, parser::CharBlock>)
      if (text_.begin() <= part.begin() && part.end() <= text_.end())
        widen(part.begin() - text_.begin(), part.end() - text_.begin());
    if constexpr (kind_of<Class> >= 0) close();
  }

private:
  void note_value(const semantics::SomeExpr &value) {
    open_.back()->rank = value.Rank();
    if (const auto type = value.GetType(); type && type->category() != Fortran::common::TypeCategory::Derived)
      open_.back()->type = 100 * static_cast<std::int32_t>(type->category()) + type->kind();
  }

  void open(std::int32_t kind) {
    open_.push_back(&open_.back()->children.emplace_back(Node{kind, 0, 0, -1, 0, -1, {}}));
  }

  void close() {
    const Node &node = *open_.back();
    open_.pop_back();
    widen(node.begin, node.end);
  }

  void widen(std::uint32_t begin, std::uint32_t end) {
    Node &node = *open_.back();
    if (begin == end) return;
    node.begin = node.end == 0 ? begin : std::min(node.begin, begin);
    node.end = std::max(node.end, end);
  }

  llvm::StringRef text_;
  SymbolList symbols_;
  std::vector<Node *> open_;
};

void take_errors(parser::Messages &messages, const Prescanned &input, Tree &tree) {
  for (const parser::Message &message : messages.messages()) {
    if (!message.IsFatal()) continue;
    const auto range = message.GetProvenanceRange(input.cooked);
    const auto position = range ? input.sources.GetSourcePosition(range->start()) : std::nullopt;
    const bool is_here = position && position->sourceFile->path() == tree.files.front();
    tree.errors.push_back({is_here ? static_cast<std::uint32_t>(position->trueLineNumber) : 0, message.ToString()});
  }
}

} // namespace

Tree read_tree(const Request &request, bool only_lines) {
  parser::Options options = request.options;
  options.features.Enable(LanguageFeature::OpenMP, only_lines);
  options.features.Enable(LanguageFeature::OpenACC, only_lines);
  if (!only_lines) options.fixedFormColumns = 1000000;
  Prescanned input(request.path, options);
  Tree tree;
  tree.text = input.text;
  tree.files = input.paths();
  if (tree.files.empty()) tree.files.push_back(request.path);
  for (const llvm::StringRef line : llvm::split(input.text, '\n')) {
    const auto position = line.trim().empty() ? std::nullopt : input.position_of(line.ltrim().data());
    tree.lines.push_back(position
                             ? oclkit::format::Location{*position->path, static_cast<std::uint32_t>(position->line)}
                             : oclkit::format::Location());
  }
  parser::Parsing &parsing = input.parsing;
  if (!only_lines && !parsing.messages().AnyFatalError()) input.parse();
  take_errors(parsing.messages(), input, tree);
  tree.is_parsed = tree.errors.empty();
  if (only_lines || !tree.is_parsed) return tree;
  Analysis analysis(request, input);
  take_errors(analysis.context.messages(), input, tree);
  NodeList nodes(tree, input.text, analysis.context);
  parser::Walk(std::as_const(*parsing.parseTree()), nodes);
  return tree;
}

} // namespace oclcc::fortran
