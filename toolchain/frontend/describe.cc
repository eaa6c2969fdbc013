#include "frontend/describe.hpp"

#include "frontend/classes.hpp"
#include "frontend/invoke.hpp"

namespace oclcc {
namespace {

using format::TypeKind;

format::Space space_of(clang::QualType type) {
  switch (type.getAddressSpace()) {
  case clang::LangAS::opencl_global: return format::Space::global;
  case clang::LangAS::opencl_constant: return format::Space::constant;
  case clang::LangAS::opencl_local: return format::Space::local;
  default: return format::Space::private_;
  }
}

std::string spell(const clang::ASTContext &context, clang::QualType type) {
  clang::PrintingPolicy policy = context.getPrintingPolicy();
  policy.AnonymousTagLocations = false;
  return type.getAsString(policy);
}

clang::QualType as_in_c(const clang::ASTContext &context, clang::QualType type) {
  return type->isReferenceType() ? context.getPointerType(type->getPointeeType())
                                 : without_standard_class(context, type);
}

format::Type describe_type(const clang::ASTContext &context, clang::QualType written);

/// The records of one translation unit that have been described. They are forgotten with its tree.
std::map<const clang::RecordDecl *, format::Members> &known_records(const clang::ASTContext &context) {
  static std::map<const void *, std::map<const clang::RecordDecl *, format::Members>> units;
  const auto [unit, is_new] = units.try_emplace(&context);
  if (is_new) context.AddDeallocation([](void *key) { units.erase(key); }, const_cast<clang::ASTContext *>(&context));
  return unit->second;
}

const format::Members &describe_members(const clang::ASTContext &context, const clang::RecordDecl &record) {
  const auto [known, is_new] = known_records(context).try_emplace(&record);
  format::Members &members = known->second;
  if (!is_new) return members;
  for (const auto &[field, name, offset, hidden] : fields_of(record)) {
    const auto width = field->isBitField() ? field->getBitWidth()->EvaluateKnownConstInt(context).getZExtValue() : 0;
    members.push_back(
        {name, offset, static_cast<std::uint32_t>(width), describe_type(context, field->getType()), hidden});
  }
  return members;
}

format::Type describe_type(const clang::ASTContext &context, clang::QualType written) {
  format::Type type;
  type.name = spell(context, written.getUnqualifiedType());
  written = as_in_c(context, written);
  clang::QualType canonical = written.getCanonicalType().getAtomicUnqualifiedType();
  const auto holds = [&](TypeKind kind, clang::QualType element, std::uint64_t count) {
    type.kind = kind;
    type.count = count;
    type.element = {describe_type(context, element)};
  };
  if (const clang::ArrayType *array = context.getAsArrayType(written)) {
    const auto *fixed = dyn_cast<clang::ConstantArrayType>(array);
    holds(TypeKind::array, array->getElementType(), fixed ? fixed->getZExtSize() : 0);
    type.size = type.count * type.element[0].size;
    type.align = type.element[0].align;
    return type;
  }
  if (canonical->isIncompleteType()) return type;
  type.kind = TypeKind::opaque;
  if (canonical->isFunctionType() || canonical->isOpenCLSpecificType()) return type;

  type.size = context.getTypeSizeInChars(canonical).getQuantity();
  type.align = context.getTypeAlignInChars(written).getQuantity();
  if (const auto *enumeration = canonical->getAs<clang::EnumType>())
    canonical = enumeration->getDecl()->getIntegerType().getCanonicalType();
  if (const clang::RecordDecl *record = canonical->getAsRecordDecl()) {
    type.kind = record->isUnion() ? TypeKind::union_ : TypeKind::struct_;
    type.members = describe_members(context, *record);
    if (context.getLangOpts().CPlusPlus) type.mangled = mangled_name(context, canonical);
  } else if (const auto *vector = canonical->getAs<clang::VectorType>()) {
    holds(TypeKind::vector, vector->getElementType(), vector->getNumElements());
  } else if (const auto *complex = canonical->getAs<clang::ComplexType>()) {
    holds(TypeKind::complex, complex->getElementType(), 2);
  } else if (canonical->isPointerType()) {
    type.kind = TypeKind::pointer;
    // Pointers are known by their names, and a name such as `value_type *` means another type in each class.
    if (context.getLangOpts().CPlusPlus) type.name = spell(context, canonical);
    type.space = space_of(canonical->getPointeeType());
  } else if (canonical->isArithmeticType()) {
    type.name = spell(context, canonical);
    type.kind = canonical->isBooleanType()         ? TypeKind::bool_
                : canonical->isFloatingType()      ? TypeKind::floating
                : canonical->isSignedIntegerType() ? TypeKind::signed_
                                                   : TypeKind::unsigned_;
  }
  return type;
}

/// For format::Parameter::pointees. A name that stands for two types is left out.
std::vector<format::Type> describe_pointees(const clang::ASTContext &context, clang::QualType root) {
  std::map<std::string, std::set<const clang::Type *>> meanings;
  std::map<std::string, format::Type> pointers;
  SmallPtrSet<const clang::RecordDecl *, 16> seen;
  for (SmallVector<clang::QualType> pending{root}; !pending.empty();) {
    clang::QualType written = as_in_c(context, pending.pop_back_val());
    while (const clang::ArrayType *array = context.getAsArrayType(written))
      written = as_in_c(context, array->getElementType());
    const clang::QualType type = written.getCanonicalType().getAtomicUnqualifiedType();
    if (type->isPointerType()) {
      format::Type pointer = describe_type(context, written);
      if (!meanings[pointer.name].insert(type.getTypePtr()).second) continue;
      pointer.element = {describe_type(context, pending.emplace_back(type->getPointeeType()))};
      if (pointer.depth() < format::max_type_depth) pointers[pointer.name] = pointer;
    } else if (const clang::RecordDecl *record = type->isIncompleteType() ? nullptr : type->getAsRecordDecl();
               record && !record->isUnion() && seen.insert(record).second) {
      for (const clang::FieldDecl *field : record->fields()) pending.push_back(field->getType());
      if (const auto *derived = dyn_cast<clang::CXXRecordDecl>(record))
        for (const clang::CXXBaseSpecifier &base : derived->bases()) pending.push_back(base.getType());
    }
  }
  std::vector<format::Type> described;
  for (const auto &[name, pointer] : pointers)
    if (meanings[name].size() == 1) described.push_back(pointer);
  return described;
}

bool append_bound(const clang::ASTContext &context, const clang::Expr *bound, format::Extent &extent) {
  using Op = format::Term::Op;
  if (!bound) return false;
  if (clang::Expr::EvalResult constant; bound->EvaluateAsInt(constant, context)) {
    extent.push_back({Op::constant, constant.Val.getInt().getExtValue()});
    return true;
  }
  bound = bound->IgnoreParenCasts();
  if (!bound->getType()->isIntegerType()) return false;
  if (const auto *reference = dyn_cast<clang::DeclRefExpr>(bound)) {
    const auto *parameter = dyn_cast<clang::ParmVarDecl>(reference->getDecl());
    if (parameter) extent.push_back({Op::parameter, parameter->getFunctionScopeIndex()});
    return parameter != nullptr;
  }
  static const std::map<clang::BinaryOperatorKind, Op> operators{{clang::BO_Add, Op::add},
                                                                 {clang::BO_Sub, Op::subtract},
                                                                 {clang::BO_Mul, Op::multiply},
                                                                 {clang::BO_Div, Op::divide}};
  const auto *binary = dyn_cast<clang::BinaryOperator>(bound);
  if (!binary || !operators.count(binary->getOpcode()) || !append_bound(context, binary->getLHS(), extent) ||
      !append_bound(context, binary->getRHS(), extent))
    return false;
  extent.push_back({operators.at(binary->getOpcode())});
  return true;
}

/// The bounds of `double u[ny][nx]`, and their product if they are constant.
void describe_bounds(const clang::ASTContext &context, const clang::ParmVarDecl &declaration,
                     format::Parameter &parameter) {
  bool known = true;
  std::uint64_t count = 1;
  clang::QualType type = type_in_c(declaration);
  if (const clang::CallExpr *mark = mark_arguments(declaration, "length")) {
    known = append_bound(context, mark->getArg(0), parameter.extents.emplace_back());
    count = std::max<std::int64_t>(format::evaluate(parameter.extents[0], {}).value_or(0), 0);
    if (type->isPointerType()) type = type->getPointeeType();
  } else if (type->isPointerType() || type->isIncompleteArrayType()) {
    // `float v[][3]` and `float (*v)[3]` ask for at least 0 rows, so that the link can compare their length.
    const clang::QualType row = context.getAdjustedParameterType(type)->getPointeeType();
    if (row->isArrayType()) {
      parameter.extents.push_back({{format::Term::Op::constant, 0}});
      count = 0;
      type = row;
    }
  }
  for (; const clang::ArrayType *array = context.getAsArrayType(type); type = array->getElementType()) {
    format::Extent &extent = parameter.extents.emplace_back();
    const auto *fixed = dyn_cast<clang::ConstantArrayType>(array);
    const auto *variable = dyn_cast<clang::VariableArrayType>(array);
    count *= fixed ? fixed->getZExtSize() : 0;
    if (fixed)
      extent.push_back({format::Term::Op::constant, fixed->getSExtSize()});
    else
      known = known && variable && append_bound(context, variable->getSizeExpr(), extent);
  }
  if (!known) parameter.extents.clear();
  if (parameter.is_reduction()) parameter.count = count;
}

bool is_spelled_index(clang::QualType type) {
  for (; const auto *alias = type->getAs<clang::TypedefType>(); type = alias->desugar())
    if (alias->getDecl()->getName() == "ocl_index") return true;
  return false;
}

format::Parameter describe_parameter(const clang::ParmVarDecl &declaration) {
  using format::Role;
  const clang::ASTContext &context = declaration.getASTContext();
  const clang::QualType type = is_passed_as_value(declaration)
                                   ? type_in_c(declaration)
                                   : context.getAdjustedParameterType(type_in_c(declaration));
  format::Parameter parameter;
  parameter.name = declaration.getNameAsString();
  parameter.spelling = spell(context, context.removeAddrSpaceQualType(declaration.getOriginalType()));
  if (!type->isPointerType()) {
    parameter.type = describe_type(context, type);
    parameter.role = type->isImageType() ? Role::image : type->isSamplerT() ? Role::sampler : Role::value;
  } else {
    const clang::QualType element = context.getBaseElementType(type->getPointeeType());
    const format::Space space = space_of(element);
    parameter.type = describe_type(context, element);
    parameter.space = space;
    parameter.role = space == format::Space::local ? Role::local : Role::buffer;
    parameter.read_only = element.isConstQualified() || space == format::Space::constant;
  }
  for (const Role role : reduction_marks(declaration)) {
    parameter.role = role;
    parameter.count = 0;
  }
  if (const clang::CallExpr *mark = mark_arguments(declaration, "custom")) {
    raw_string_ostream out(parameter.operation);
    interleaveComma(mark->arguments(), out,
                    [&](const clang::Expr *part) { part->printPretty(out, nullptr, context.getPrintingPolicy()); });
  }
  if (type->isPointerType()) describe_bounds(context, declaration, parameter);
  return parameter;
}

} // namespace

bool has_mark(const clang::Decl &declaration, StringRef name) {
  return any_of(declaration.specific_attrs<clang::AnnotateAttr>(),
                [&](const clang::AnnotateAttr *mark) { return mark->getAnnotation() == ("oclkit." + name).str(); });
}

SmallVector<format::Role, 1> reduction_marks(const clang::Decl &declaration) {
  using format::Role;
  SmallVector<Role, 1> roles;
  for (const auto &[mark, role] : {std::pair{"sum", Role::sum},
                                   {"min", Role::min},
                                   {"max", Role::max},
                                   {"product", Role::product},
                                   {"and", Role::and_},
                                   {"or", Role::or_},
                                   {"xor", Role::xor_},
                                   {"custom", Role::custom}})
    if (has_mark(declaration, mark)) roles.push_back(role);
  return roles;
}

const clang::CallExpr *mark_arguments(const clang::Decl &declaration, StringRef name) {
  const clang::CallExpr *call = nullptr;
  for (const auto *mark : declaration.specific_attrs<clang::AnnotateAttr>())
    if (mark->getAnnotation() == ("oclkit." + name).str() && mark->args_size() == 1)
      walk(*mark->args_begin(),
           [&](const clang::Stmt &part) { call = call ? call : dyn_cast<clang::CallExpr>(&part); });
  return call;
}

clang::FunctionDecl *reducing_function(const clang::Decl &declaration) {
  const clang::CallExpr *mark = mark_arguments(declaration, "custom");
  if (!mark || mark->getNumArgs() == 0) return nullptr;
  clang::Expr *given = const_cast<clang::CallExpr *>(mark)->getArg(0)->IgnoreParenImpCasts();
  if (auto *address = dyn_cast<clang::UnaryOperator>(given); address && address->getOpcode() == clang::UO_AddrOf)
    given = address->getSubExpr()->IgnoreParenImpCasts();
  return dyn_cast_or_null<clang::FunctionDecl>(given->getReferencedDeclOfCallee());
}

format::Function describe(const clang::FunctionDecl &any_declaration) {
  const clang::FunctionDecl *latest = any_declaration.getMostRecentDecl();
  const clang::FunctionDecl &declaration = latest->getDefinition() ? *latest->getDefinition() : *latest;
  const clang::ASTContext &context = declaration.getASTContext();
  format::Function function;
  function.name = declaration.getNameAsString();
  function.location = locate(context.getSourceManager(), declaration.getLocation());
  function.spelling = spell(context, declaration.getType());
  function.result = describe_type(context, declaration.getReturnType());
  function.prototyped = declaration.hasPrototype() || (declaration.hasBody() && declaration.param_empty());
  function.variadic = declaration.isVariadic();
  function.kernel = declaration.hasBody() && has_mark(*latest, "kernel");
  if (context.getLangOpts().CPlusPlus) {
    function.source_name = source_name_of(declaration);
    if (declaration.hasBody()) function.problem = kernel_problem(declaration);
    // The linker's name already tells the types of the parameters, whose classes need not be complete here.
    function.prototyped = declaration.hasBody() || declaration.isExternC();
  }
  bool leading = function.kernel;
  for (const clang::ParmVarDecl *parameter : declaration.parameters()) {
    format::Parameter &described = function.parameters.emplace_back(describe_parameter(*parameter));
    if (const clang::QualType type = parameter->getType(); function.kernel && described.type.holds_pointers())
      described.pointees =
          describe_pointees(context, described.is_pointer() ? type->getPointeeType() : type.getNonReferenceType());
    leading = leading && described.role == format::Role::value && is_spelled_index(parameter->getType());
    if (leading) described.role = format::Role::index;
  }
  return function;
}

format::Variable describe(const clang::VarDecl &any_declaration) {
  const clang::VarDecl *latest = any_declaration.getMostRecentDecl();
  const clang::VarDecl &declaration = latest->getDefinition() ? *latest->getDefinition() : *latest;
  const clang::ASTContext &context = declaration.getASTContext();
  format::Variable variable;
  variable.name = declaration.getNameAsString();
  variable.location = locate(context.getSourceManager(), declaration.getLocation());
  variable.spelling = spell(context, declaration.getType());
  variable.type = describe_type(context, declaration.getType());
  variable.constant = declaration.getType().isConstant(context);
  variable.exported = has_mark(*latest, "export");
  if (variable.exported) variable.pointees = describe_pointees(context, declaration.getType());
  if (context.getLangOpts().CPlusPlus) {
    variable.source_name = source_name_of(declaration);
    variable.problem =
        declaration.getType()->isReferenceType() ? "it is a reference" : copy_problem(context, declaration.getType());
  }
  return variable;
}

format::Type describe_number(const clang::ASTContext &context, clang::QualType number) {
  return describe_type(context, number.getCanonicalType().getUnqualifiedType());
}

void walk(const clang::Stmt *statement, function_ref<void(const clang::Stmt &)> visitor) {
  if (!statement) return;
  visitor(*statement);
  for (const clang::Stmt *child : statement->children()) walk(child, visitor);
}

} // namespace oclcc
