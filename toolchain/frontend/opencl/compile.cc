// OpenCL C stays text, since only the driver can compile it. Here it is preprocessed, checked and indexed.
#include "frontend/describe.hpp"
#include "frontend/invoke.hpp"
#include "frontend/opencl/branches.hpp"
#include "frontend/opencl/steps.hpp"

#include <clang/Lex/Lexer.h>

namespace oclcc {
namespace {

class Indexer : public clang::ASTConsumer {
public:
  explicit Indexer(format::Unit &unit) : unit_(unit) {}

  void HandleTranslationUnit(clang::ASTContext &context) override {
    if (context.getDiagnostics().hasErrorOccurred()) return;
    context_ = &context;
    for (const clang::Decl *declaration : context.getTranslationUnitDecl()->decls()) {
      if (!is_users(*declaration) || isa<clang::EmptyDecl>(declaration)) continue;
      add_declaration(*declaration);
      note_double(*declaration);
      require_definition(*declaration);
      if (const auto *function = dyn_cast<clang::FunctionDecl>(declaration)) add_function_text(*function);
    }
    for (const clang::FunctionDecl *function : functions_) add_symbol(*function);
    hash_what_they_use(unit_.declarations, context);
    stable_sort(unit_.sites, [](const auto &a, const auto &b) { return a.offset < b.offset; });
  }

private:
  const clang::SourceManager &sources() const { return context_->getSourceManager(); }
  std::uint64_t offset(clang::SourceLocation where) const {
    return sources().getFileOffset(sources().getFileLoc(where));
  }
  bool is_users(const clang::Decl &declaration) const {
    return !declaration.isImplicit() && sources().isWrittenInMainFile(sources().getFileLoc(declaration.getLocation()));
  }
  static bool is_internal(const clang::FunctionDecl &function) {
    return !function.isExternallyVisible() || function.getMostRecentDecl()->isInlined();
  }

  /// Each .cl file is usually a program of its own, so headers define helpers without `static`.
  bool is_header_helper(const clang::FunctionDecl &function) const {
    return !is_kernel(function) && locate(sources(), function.getLocation()).file != unit_.source;
  }

  /// Just past the closing brace of a function, or the semicolon of anything else.
  std::uint64_t end_of(const clang::Decl &declaration) const {
    clang::SourceLocation last = sources().getExpansionRange(declaration.getEndLoc()).getEnd();
    const auto *function = dyn_cast<clang::FunctionDecl>(&declaration);
    if (function && function->doesThisDeclarationHaveABody()) return offset(last) + 1;
    while (const auto token = clang::Lexer::findNextToken(last, sources(), context_->getLangOpts())) {
      last = token->getLocation();
      if (token->isOneOf(clang::tok::semi, clang::tok::eof)) break;
    }
    return offset(last) + 1;
  }

  void add_private_names(const clang::Decl &declaration, std::vector<std::string> &names) const {
    const auto *named = dyn_cast<clang::NamedDecl>(&declaration);
    const auto *function = dyn_cast<clang::FunctionDecl>(&declaration);
    const auto *tag = dyn_cast<clang::TagDecl>(&declaration);
    if (!named || isa<clang::FieldDecl, clang::IndirectFieldDecl>(named)) return;
    if (function &&
        !((is_internal(*function) || is_header_helper(*function)) && function->doesThisDeclarationHaveABody()))
      return;
    if (tag && !tag->isThisDeclarationADefinition()) return;
    if (const auto *variable = dyn_cast<clang::VarDecl>(named); variable && !variable->hasInit()) return;
    if (named->getIdentifier()) names.push_back(named->getNameAsString());
    if (tag)
      for (const clang::Decl *inner : tag->decls()) add_private_names(*inner, names);
  }

  void add_declaration(const clang::Decl &declaration) {
    const std::uint64_t begin = offset(declaration.getBeginLoc());
    if (unit_.declarations.empty() || begin >= unit_.declarations.back().end)
      unit_.declarations.push_back({begin, 0, {}, {}});
    format::Declaration &stretch = unit_.declarations.back();
    stretch.begin = std::min(stretch.begin, begin);
    stretch.end = std::max(stretch.end, end_of(declaration));
    add_private_names(declaration, stretch.private_names);
    if (stretch.private_names.empty()) return;
    clang::PrintingPolicy policy = context_->getPrintingPolicy();
    policy.AnonymousTagLocations = false;
    std::string text = stretch.hash;
    raw_string_ostream out(text);
    declaration.print(out, policy);
    // The same words under another pragma, such as FP_CONTRACT, are another function.
    walk(declaration.getBody(), [&](const clang::Stmt &statement) {
      if (const auto *operation = dyn_cast<clang::BinaryOperator>(&statement))
        out << operation->getFPFeaturesInEffect(context_->getLangOpts()).getAsOpaqueInt() << ' ';
    });
    stretch.hash = format::content_hash(text);
  }

  /// A program's constants come from its own text alone.
  void require_definition(const clang::Decl &declaration) {
    const auto *variable = dyn_cast<clang::VarDecl>(&declaration);
    if (!variable || !variable->isUsed() || variable->hasDefinition() != clang::VarDecl::DeclarationOnly) return;
    refuse(*variable, "is undefined; OpenCL C cannot use another file's variable, so define it in a header");
  }

  void refuse(const clang::NamedDecl &declaration, const char *problem) {
    clang::DiagnosticsEngine &engine = context_->getDiagnostics();
    engine.Report(declaration.getLocation(), engine.getCustomDiagID(clang::DiagnosticsEngine::Error, "%0 %1"))
        << &declaration << problem;
  }

  void note_double(const clang::Decl &declaration) {
    if (const auto *value = dyn_cast<clang::ValueDecl>(&declaration); value && unit_.uses_double.line == 0) {
      const clang::Type *type = value->getType()->getPointeeOrArrayElementType();
      if (const auto *vector = type->getAs<clang::VectorType>()) type = vector->getElementType().getTypePtr();
      if (type->isSpecificBuiltinType(clang::BuiltinType::Double))
        unit_.uses_double = locate(sources(), value->getLocation());
    }
    if (const auto *scope = dyn_cast<clang::DeclContext>(&declaration))
      for (const clang::Decl *inner : scope->decls()) note_double(*inner);
  }

  void add_prototype_sites(const clang::FunctionDecl &function) {
    const std::string name = function.getNameAsString();
    if (is_internal(function) && function.isExternallyVisible() && function.getStorageClass() == clang::SC_None &&
        !is_kernel(function))
      unit_.sites.push_back({format::Site::Kind::inline_, name, offset(function.getBeginLoc())});
    const clang::FunctionTypeLoc type = function.getFunctionTypeLoc();
    if (!type) return refuse(function, "is declared through a typedef; write out its parameters");
    const std::uint64_t close = offset(type.getRParenLoc());
    const std::uint64_t start = function.param_empty() ? offset(type.getLParenLoc()) + 1 : close;
    unit_.sites.push_back({format::Site::Kind::parameters, name, start, close - start, function.param_empty()});
  }

  void add_function_text(const clang::FunctionDecl &function) {
    add_prototype_sites(function);
    if (!function.doesThisDeclarationHaveABody()) return;
    functions_.insert(function.getCanonicalDecl());
    walk(function.getBody(), [&](const clang::Stmt &statement) {
      if (const auto *declarations = dyn_cast<clang::DeclStmt>(&statement))
        for (const clang::Decl *local : declarations->decls())
          if (const auto *prototype = dyn_cast<clang::FunctionDecl>(local)) add_prototype_sites(*prototype);
      const auto *call = dyn_cast<clang::CallExpr>(&statement);
      const clang::FunctionDecl *callee = call ? call->getDirectCallee() : nullptr;
      if (!callee || !is_users(*callee->getCanonicalDecl())) return;
      functions_.insert(callee->getCanonicalDecl());
      calls_[function.getCanonicalDecl()].push_back(callee->getNameAsString());
      unit_.sites.push_back({format::Site::Kind::arguments, callee->getNameAsString(), offset(call->getRParenLoc()), 0,
                             call->getNumArgs() == 0});
    });
  }

  void add_symbol(const clang::FunctionDecl &declaration) {
    format::Function &function = unit_.functions.emplace_back(describe(declaration));
    const clang::FunctionDecl *definition = declaration.getDefinition();
    function.calls = calls_[&declaration];
    function.kernel = definition && is_kernel(*definition);
    function.linkage =
        !definition ? format::Linkage::undefined
        : (is_internal(declaration) || declaration.hasAttr<clang::OverloadableAttr>()) && !function.kernel
            ? format::Linkage::internal
        : is_header_helper(*definition) ? format::Linkage::weak
                                        : format::Linkage::strong;
    if (function.kernel) function.required_group = required_group(*definition);
    if (!definition) add_head(function, declaration);
  }

  /// The parameters stay as they are written, since NVIDIA's driver takes `int *` and `private int *` for two types.
  void add_head(format::Function &function, const clang::FunctionDecl &declaration) const {
    const clang::FunctionTypeLoc type = declaration.getFunctionTypeLoc();
    if (!type) return;
    const StringRef text = sources().getBufferData(sources().getMainFileID());
    function.result_spelling = declaration.getReturnType().getAsString(context_->getPrintingPolicy());
    if (declaration.hasAttr<clang::OverloadableAttr>()) function.head = "__attribute__((overloadable)) ";
    function.head += function.result_spelling + " " + function.name + "(";
    if (declaration.param_empty()) return;
    std::uint64_t done = offset(type.getLParenLoc()) + 1;
    for (const auto &[position, parameter] : enumerate(declaration.parameters())) {
      // Without a name, this is where one would stand.
      const std::uint64_t name = offset(parameter->getLocation());
      function.head += (text.slice(done, name) + " a" + Twine(position)).str();
      done = name + parameter->getName().size();
    }
    function.head += text.slice(done, offset(type.getRParenLoc()));
  }

  format::Unit &unit_;
  clang::ASTContext *context_ = nullptr;
  SetVector<const clang::FunctionDecl *> functions_;
  std::map<const clang::FunctionDecl *, std::vector<std::string>> calls_;
};

class Index : public clang::ASTFrontendAction {
public:
  explicit Index(format::Unit &unit) : unit_(unit) {}
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance &, StringRef) override {
    return std::make_unique<Indexer>(unit_);
  }

private:
  format::Unit &unit_;
};

/// Indexes the text of a branch as a unit. Returns its first error, unless the `checker` prints errors.
std::optional<std::string> index_text(Object &object, format::Unit &unit, const std::string &text, Invocation checker,
                                      const Options &options, Dependencies &dependencies) {
  checker.text = text;
  Index index(unit);
  if (!checker.run(index, options, dependencies)) return checker.error_location.text(true) + ": " + checker.error;
  add_footprints(unit, checker, options);
  unit.text = object.add_blob(text);
  return std::nullopt;
}

void add_branches(Object &object, ArrayRef<Expansion> expansions, const format::Unit &blank, Invocation checker,
                  const Options &options, Dependencies &dependencies) {
  checker.quiet = true;
  checker.add({"-w"});
  std::vector<format::Unit> readings{object.unit};
  for (const Expansion &expansion : expansions) {
    format::Branch branch{expansion.extensions, 0, expansion.problem};
    const auto known =
        find_if(readings, [&](const format::Unit &other) { return object.blobs[other.text] == expansion.text; });
    if (branch.problem.empty()) branch.reading = known - readings.begin();
    if (branch.problem.empty() && known == readings.end()) {
      format::Unit unit = blank;
      branch.problem = index_text(object, unit, expansion.text, checker, options, dependencies).value_or("");
      if (branch.problem.empty()) readings.push_back(std::move(unit));
      // clang lacks the built-in functions of many extensions, and the file has a branch for doing without them.
      if (!branch.problem.empty() && !all_of(branch.extensions, is_usual_extension)) {
        warn({}, branch.problem + "\n  so " + blank.source + " will not use its branch for " +
                     join(branch.extensions, " and "));
        continue;
      }
    }
    if (!branch.problem.empty()) branch.reading = 0;
    object.unit.branches.push_back(std::move(branch));
  }
  StringSet<> names;
  for (const format::Function &function : object.unit.functions) names.insert(function.name);
  for (const format::Unit &reading : readings)
    for (const format::Function &function : reading.functions)
      if (names.insert(function.name).second) object.unit.functions.push_back(function);
  object.unit.readings = std::move(readings);
}

} // namespace

void compile_opencl(Object &object, const Options &options, Dependencies &dependencies) {
  std::vector<std::string> driver_flags = options.opencl_flags;
  if (options.fast_math) driver_flags.emplace_back("-cl-fast-relaxed-math");
  if (options.level == 0) driver_flags.emplace_back("-cl-opt-disable");
  std::vector<std::string> stored_flags = driver_flags;
  erase(stored_flags, "-cl-single-precision-constant");
  object.unit.options = join(stored_flags, " ");

  Invocation checker = opencl_invocation(object.unit.source);
  checker.add(driver_flags);
  checker.add(options.warning_flags);
  size_t main = 0;
  const std::vector<Expansion> expansions = expand_opencl(checker, options, dependencies, main);
  const format::Unit blank = object.unit;
  if (index_text(object, object.unit, expansions[main].text, checker, options, dependencies)) throw Failure("");
  if (expansions.size() > 1) add_branches(object, expansions, blank, checker, options, dependencies);
}

} // namespace oclcc
