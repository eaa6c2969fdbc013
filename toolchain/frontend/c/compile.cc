// C is compiled twice: with the host's headers for the host's side, and with our own for the neutral side.
#include "frontend/c/pragmas.hpp"
#include "frontend/c/reductions.hpp"
#include "frontend/c/steps.hpp"
#include "frontend/describe.hpp"
#include "frontend/invoke.hpp"
#include "link/prototypes.hpp"
#include "link/reductions.hpp"
#include "support/system.hpp"

#include <clang/CodeGen/ModuleBuilder.h>
#include <clang/Frontend/MultiplexConsumer.h>

namespace oclcc {
namespace {

struct Parsed {
  LLVMContext context;
  std::unique_ptr<Module> module;
  std::vector<format::Function> functions;
  std::vector<format::Variable> variables;
  Pragmas pragmas;
};

format::Linkage linkage_of(const GlobalValue &value, const clang::Decl &declaration) {
  if (!value.isDeclaration())
    return value.isStrongDefinitionForLinker() ? format::Linkage::strong : format::Linkage::weak;
  const clang::SourceManager &sources = declaration.getASTContext().getSourceManager();
  const bool system =
      any_of(declaration.redecls(), [&](auto *d) { return sources.isInSystemHeader(d->getLocation()); });
  return system ? format::Linkage::system : format::Linkage::undefined;
}

class Consumer : public clang::MultiplexConsumer {
public:
  Consumer(clang::CodeGenerator *generator, Parsed &parsed)
      : MultiplexConsumer(owned(generator)), generator_(*generator), parsed_(parsed) {}

  void InitializeSema(clang::Sema &sema) override { sema_ = &sema; }

  bool HandleTopLevelDecl(clang::DeclGroupRef group) override {
    for (clang::Decl *declaration : group)
      if (auto *function = dyn_cast<clang::FunctionDecl>(declaration)) parsed_.pragmas.mark(*function);
    return MultiplexConsumer::HandleTopLevelDecl(group);
  }

  void HandleTranslationUnit(clang::ASTContext &context) override {
    check_marks(context);
    if (!context.getDiagnostics().hasErrorOccurred()) add_thunks(context);
    MultiplexConsumer::HandleTranslationUnit(context);
    if (!generator_.GetModule() || context.getDiagnostics().hasErrorOccurred()) return;
    parsed_.pragmas.apply(*generator_.GetModule(),
                          [&](StringRef name) { return generator_.GetDeclForMangledName(name); });
    for (const GlobalValue &value : generator_.GetModule()->global_values())
      if (!value.hasLocalLinkage() && !value.getName().starts_with("__oclkit_thunk_")) add_symbol(value);
    parsed_.module = std::unique_ptr<Module>(generator_.ReleaseModule());
  }

private:
  static std::vector<std::unique_ptr<clang::ASTConsumer>> owned(clang::ASTConsumer *consumer) {
    std::vector<std::unique_ptr<clang::ASTConsumer>> list;
    list.emplace_back(consumer);
    return list;
  }

  /// Any external function may be named by --entry, or by a wrapper, once its source is gone.
  void add_thunks(clang::ASTContext &context) {
    for (clang::Decl *declaration : context.getTranslationUnitDecl()->decls()) {
      auto *function = dyn_cast<clang::FunctionDecl>(declaration);
      if (!function || !function->doesThisDeclarationHaveABody() || !function->isExternallyVisible() ||
          context.getSourceManager().isInSystemHeader(function->getLocation()))
        continue;
      if (has_mark(*function->getMostRecentDecl(), "kernel")) generator_.GetAddrOfGlobal(function, false);
      for (clang::FunctionDecl *thunk : make_reduction_thunks(*sema_, *function, generator_.GetMangledName(function)))
        generator_.HandleTopLevelDecl(clang::DeclGroupRef(thunk));
      if (!thunk_name(*function).empty()) generator_.HandleTopLevelDecl(clang::DeclGroupRef(make_thunk(*function)));
    }
  }

  void add_symbol(const GlobalValue &value) {
    const clang::Decl *declaration = generator_.GetDeclForMangledName(value.getName());
    if (const auto *function = dyn_cast_or_null<clang::FunctionDecl>(declaration)) {
      format::Function &symbol = parsed_.functions.emplace_back(describe(*function));
      symbol.name = value.getName().str();
      symbol.linkage = linkage_of(value, *function);
      for (auto [position, parameter] : enumerate(symbol.parameters))
        if (parameter.role == format::Role::custom) parameter.thunks = thunks_name(symbol.name, position);
      if (const clang::FunctionDecl *definition = function->getDefinition()) {
        symbol.thunk = thunk_name(*definition);
        symbol.strided_access = locate(function->getASTContext().getSourceManager(), find_strided_access(*definition));
      }
    } else if (const auto *variable = dyn_cast_or_null<clang::VarDecl>(declaration)) {
      format::Variable &symbol = parsed_.variables.emplace_back(describe(*variable));
      symbol.name = value.getName().str();
      symbol.linkage = linkage_of(value, *variable);
    }
  }

  clang::CodeGenerator &generator_;
  Parsed &parsed_;
  clang::Sema *sema_ = nullptr;
};

class GenerateIr : public clang::ASTFrontendAction {
public:
  explicit GenerateIr(Parsed &parsed) : parsed_(parsed) {}

  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance &compiler, StringRef file) override {
    std::unique_ptr<clang::CodeGenerator> generator(clang::CreateLLVMCodeGen(
        compiler.getDiagnostics(), file, &compiler.getVirtualFileSystem(), compiler.getHeaderSearchOpts(),
        compiler.getPreprocessorOpts(), compiler.getCodeGenOpts(), parsed_.context));
    parsed_.pragmas.watch(compiler.getPreprocessor());
    return std::make_unique<Consumer>(generator.release(), parsed_);
  }

private:
  Parsed &parsed_;
};

Invocation invocation_for(Side side, const std::string &path, const Options &options) {
  Invocation clang;
  clang.path = path;
  clang.add({"-c", "-x", "c", "-D__OCLKIT__=1", "-fPIC", "-fno-math-errno", "-fno-discard-value-names",
             "-fno-stack-protector", "-isystem", resource("include")});
  // gcc 12 only warns of these, and the code that people bring was written for it.
  for (const char *name : {"implicit-function-declaration", "implicit-int", "int-conversion",
                           "incompatible-function-pointer-types", "incompatible-pointer-types", "return-mismatch"})
    if (options.warnings != Warnings::errors) clang.add({std::string("-Wno-error=") + name});
  // At its own -O0, clang drops the bodies of inline functions. No pass runs here, so the level changes little else.
  clang.add({"-O" + std::to_string(std::max(options.level, 1U))});
  if (options.level == 0) clang.add({"-U__OPTIMIZE__", "-fno-strict-aliasing"});
  if (options.fast_math) clang.add({"-ffast-math", "-Wno-overriding-option"});
  clang.add({"-ffp-contract=" + options.contract});
  // Lines are always kept, for the link's messages.
  // The sanitizers find no line in a function that has only a line table.
  const bool debug = side == Side::host && (options.debug || !options.sanitize.empty());
  clang.add({"-gdwarf-4", debug ? "-g" : "-gline-tables-only"});
  if (!debug) clang.add({"-fdebug-compilation-dir=.", "-fdebug-prefix-map=" + resource("") + "=<libc>/"});

  if (side == Side::host) {
    clang.add({"--target=" + sys::getProcessTriple(), "-isystem", resource("host"), "-idirafter", resource("libc")});
    // gcc's sanitizer library, which the host links, has no handler for clang's check of function types.
    if (!options.sanitize.empty()) clang.add({options.sanitize, "-fno-sanitize=function"});
    clang.add(options.host_flags);
  } else {
    clang.add({std::string("--target=") + neutral_triple, "-march=rv64gc", "-mabi=lp64d", "-nostdinc",
               std::is_signed_v<char> ? "-fsigned-char" : "-funsigned-char", "-isystem", resource("libc"), "-isystem",
               OCLCC_CLANG_RESOURCES "/include", "-idirafter", "/usr/local/include", "-idirafter", "/usr/include"});
  }
  for (const auto *flags : {&options.preprocessor_flags, &options.warning_flags, &options.c_flags}) clang.add(*flags);
  if (is_contained(options.fortran_flags, "-fopenmp")) clang.add({directives::openmp_macro});
  if (is_contained(options.fortran_flags, "-fopenacc")) clang.add({directives::openacc_macro});
  return clang;
}

/// What the -m options add to the baseline processor, as the runtime can test it.
std::vector<std::string> added_cpu_features(const Module &module) {
  // A function with a target attribute has more, but its caller tests for those. So take what all functions have.
  std::vector<std::string> features{"sse3",     "ssse3",       "sse4.1",       "sse4.2",         "popcnt",
                                    "aes",      "pclmul",      "avx",          "avx2",           "fma",
                                    "bmi",      "bmi2",        "avx512f",      "avx512vl",       "avx512bw",
                                    "avx512dq", "avx512cd",    "avx512vbmi",   "avx512ifma",     "avx512vnni",
                                    "gfni",     "avx512vbmi2", "avx512bitalg", "avx512vpopcntdq"};
  bool any = false;
  for (const Function &function : module) {
    if (function.isDeclaration()) continue;
    any = true;
    SmallVector<StringRef> enabled;
    function.getFnAttribute("target-features").getValueAsString().split(enabled, ',');
    erase_if(features, [&](const std::string &name) { return !is_contained(enabled, "+" + name); });
  }
  return any ? features : std::vector<std::string>{};
}

/// Notes where the neutral target's view of a symbol is not the host's, and adds those that it alone has.
template <class Symbol> void merge_symbols(std::vector<Symbol> &symbols, std::vector<Symbol> &neutral) {
  StringMap<size_t> positions;
  for (const auto &[position, symbol] : enumerate(symbols)) positions[symbol.name] = position;
  for (Symbol &symbol : neutral) {
    const auto known = positions.find(symbol.name);
    if (known == positions.end())
      symbols.push_back(std::move(symbol));
    else
      symbols[known->second].same_on_devices = disagreement(symbols[known->second], symbol).empty();
  }
}

} // namespace

void compile_c(Object &object, const Options &options, Dependencies &dependencies) {
  format::Unit &unit = object.unit;
  for (const Side side : {Side::host, Side::neutral}) {
    if (!options.wants(side)) continue;
    Invocation clang = invocation_for(side, unit.source, options);
    clang.quiet = side == Side::neutral && options.wants(Side::host);
    if (clang.quiet) clang.add({"-w"});
    Parsed parsed;
    parsed.pragmas.openmp = directives::is_openmp_on(options);
    GenerateIr action(parsed);
    if (!clang.run(action, options, dependencies) || !parsed.module) {
      if (!clang.quiet) throw Failure("");
      unit.neutral_error = clang.error;
      unit.neutral_error_location = clang.error_location;
      continue;
    }
    merge_symbols(unit.functions, parsed.functions);
    merge_symbols(unit.variables, parsed.variables);
    if (side == Side::host && !options.host_flags.empty()) unit.cpu_features = added_cpu_features(*parsed.module);
    (side == Side::host ? unit.host_ir : unit.neutral_ir) = object.add_blob(finish_ir(*parsed.module, side, options));
  }
}

} // namespace oclcc
