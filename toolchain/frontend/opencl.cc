// OpenCL C stays text, since only the driver can compile it. Here it is preprocessed, checked and indexed.
#include "frontend/declarations.hpp"
#include "frontend/describe.hpp"
#include "frontend/footprints.hpp"
#include "frontend/invoke.hpp"
#include "support/system.hpp"

#include <clang/Lex/Lexer.h>
#include <clang/Lex/LiteralSupport.h>
#include <clang/Lex/Preprocessor.h>

namespace oclcc {
namespace {

/// Leaves unexpanded those of the language's own macros whose values differ between drivers, or are clang's alone.
class KeepBuiltinMacros : public clang::PPCallbacks {
public:
  KeepBuiltinMacros(const clang::Preprocessor &preprocessor, std::string &output)
      : sources_(preprocessor.getSourceManager()), output_(output),
        single_precision_(preprocessor.getLangOpts().SinglePrecisionConstants) {}

  /// The header that has the macros also has pragmas, which are not for the driver.
  void FileChanged(clang::SourceLocation, FileChangeReason reason, clang::SrcMgr::CharacteristicKind,
                   clang::FileID left) override {
    if (reason == ExitFile && left.isValid() && is_builtin(sources_.getLocForStartOfFile(left))) output_.clear();
  }

  void MacroDefined(const clang::Token &token, const clang::MacroDirective *directive) override {
    if (!is_builtin(token.getLocation())) return;
    auto *macro = const_cast<clang::MacroInfo *>(directive->getMacroInfo());
    const StringRef name = token.getIdentifierInfo()->getName();
    const bool is_number = macro->isObjectLike() && none_of(macro->tokens(), [](const clang::Token &part) {
                             return part.is(clang::tok::identifier)
                                        ? part.getIdentifierInfo()->getName().starts_with("__")
                                        : part.getIdentifierInfo() != nullptr;
                           });
    if (!is_number || name.starts_with("CLK_") || name.starts_with("FP_") ||
        (name.starts_with("M_") && !single_precision_))
      macro->DisableMacro();
  }

private:
  bool is_builtin(clang::SourceLocation where) const {
    return sources_.getFilename(where).ends_with("opencl-c-base.h");
  }

  const clang::SourceManager &sources_;
  std::string &output_;
  const bool single_precision_;
};

/// Does the work of -cl-single-precision-constant, which a driver would apply to the other files of the program too.
std::string with_float_constants(const std::string &text, clang::Preprocessor &preprocessor) {
  clang::SourceManager &sources = preprocessor.getSourceManager();
  const clang::FileID file = sources.createFileID(MemoryBuffer::getMemBufferCopy(text));
  clang::Lexer lexer(file, sources.getBufferOrFake(file), sources, preprocessor.getLangOpts());
  // The next step reports a bad number, at its line.
  preprocessor.getDiagnostics().setSuppressAllDiagnostics(true);
  std::string result;
  size_t done = 0;
  for (clang::Token token; lexer.LexFromRawLexer(token), token.isNot(clang::tok::eof);) {
    if (token.isNot(clang::tok::numeric_constant)) continue;
    const clang::NumericLiteralParser number({token.getLiteralData(), token.getLength()}, token.getLocation(), sources,
                                             preprocessor.getLangOpts(), preprocessor.getTargetInfo(),
                                             preprocessor.getDiagnostics());
    if (number.hadError || !number.isFloatingLiteral() || number.isFloat || number.isHalf) continue;
    const size_t end = sources.getFileOffset(token.getEndLoc());
    result += text.substr(done, end - done - number.isLong) + "f";
    done = end;
  }
  return result + text.substr(done);
}

class Preprocess : public clang::PreprocessorFrontendAction {
public:
  std::string text;

private:
  void ExecuteAction() override {
    clang::Preprocessor &preprocessor = getCompilerInstance().getPreprocessor();
    preprocessor.addPPCallbacks(std::make_unique<KeepBuiltinMacros>(preprocessor, text));
    clang::PreprocessorOutputOptions style;
    style.ShowCPP = style.ShowLineMarkers = style.UseLineDirectives = true;
    raw_string_ostream out(text);
    clang::DoPrintPreprocessedInput(preprocessor, &out, style);
    if (preprocessor.getLangOpts().SinglePrecisionConstants) text = with_float_constants(text, preprocessor);
  }
};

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

} // namespace

void compile_opencl(Object &object, const Options &options, Dependencies &dependencies) {
  std::vector<std::string> driver_flags = options.opencl_flags;
  if (options.fast_math) driver_flags.emplace_back("-cl-fast-relaxed-math");
  if (options.level == 0) driver_flags.emplace_back("-cl-opt-disable");
  std::vector<std::string> stored_flags = driver_flags;
  erase(stored_flags, "-cl-single-precision-constant");
  object.unit.options = join(stored_flags, " ");

  Invocation checker;
  checker.path = object.unit.source;
  checker.add({"-fsyntax-only", "-x", "cl", "--target=spir64-unknown-unknown", "-cl-std=CL1.2", "-nostdlibinc"});
  checker.add(driver_flags);
  checker.add(options.warning_flags);

  Invocation preprocessor = checker;
  preprocessor.add({"-cl-no-stdinc", "-imacros", OCLCC_CLANG_RESOURCES "/include/opencl-c-base.h",
                    "-D__OPENCL_VERSION__=120", "-isystem", resource("include"), "-isystem", resource("opencl"),
                    "-idirafter", "/usr/local/include", "-idirafter", "/usr/include"});
  // The text must suit any device, so #ifdef sees only the extensions that nearly all have.
  preprocessor.add({"-U__SPIR__", "-U__SPIR64__", "-Xclang",
                    "-cl-ext=-all,+cl_khr_fp64,+cl_khr_byte_addressable_store,+cl_khr_global_int32_base_atomics,"
                    "+cl_khr_global_int32_extended_atomics,+cl_khr_local_int32_base_atomics,"
                    "+cl_khr_local_int32_extended_atomics,+cl_khr_int64_base_atomics"});
  preprocessor.add(options.preprocessor_flags);
  Preprocess preprocess;
  if (!preprocessor.run(preprocess, options, dependencies)) throw Failure("");

  checker.text = preprocess.text;
  Index index(object.unit);
  if (!checker.run(index, options, dependencies)) throw Failure("");
  add_footprints(object.unit, checker, options);
  object.unit.text = object.add_blob(preprocess.text);
}

} // namespace oclcc
