// C is compiled twice: with the host's headers for the host's side, and with our own for the neutral side.
// C++ includes far more of the system, so it has the host's headers for both, and is most often parsed only once.
#include "format/cpu_features.hpp"
#include "frontend/c/declared_variables.hpp"
#include "frontend/c/pragmas.hpp"
#include "frontend/c/reductions.hpp"
#include "frontend/c/regions.hpp"
#include "frontend/c/steps.hpp"
#include "frontend/classes.hpp"
#include "frontend/describe.hpp"
#include "frontend/invoke.hpp"
#include "link/cxx.hpp"
#include "link/prototypes.hpp"
#include "link/reductions.hpp"
#include "lower/passes.hpp"
#include "support/host.hpp"
#include "support/system.hpp"

#include <clang/AST/ExprCXX.h>
#include <clang/Basic/TargetInfo.h>
#include <clang/CodeGen/ModuleBuilder.h>
#include <clang/Frontend/MultiplexConsumer.h>

namespace oclcc {
namespace {

/// On Arm, and so on its neutral side, a bit-field with no name counts for its struct's alignment.
struct ArmBitFields : clang::TransferrableTargetInfo {
  explicit ArmBitFields(const TransferrableTargetInfo &rules) : TransferrableTargetInfo(rules) {
    UseZeroLengthBitfieldAlignment = true;
  }
};

struct Parsed {
  LLVMContext context;
  std::unique_ptr<Module> module;
  std::vector<format::Function> functions;
  std::vector<format::Variable> variables;
  Pragmas pragmas;
  std::optional<TargetRegions> regions; ///< in the parse for OpenMP's device, where clang itself reads the directives
  DeclaredVariables declared;
  bool wants_imports = false;
};

format::Linkage linkage_of(const GlobalValue &value, const clang::Decl &declaration) {
  if (!value.isDeclaration())
    return value.isStrongDefinitionForLinker() ? format::Linkage::strong : format::Linkage::weak;
  const clang::SourceManager &sources = declaration.getASTContext().getSourceManager();
  const bool system =
      any_of(declaration.redecls(), [&](auto *d) { return sources.isInSystemHeader(d->getLocation()); });
  return system ? format::Linkage::system : format::Linkage::undefined;
}

/// The tables and type descriptions of classes, which have no declaration.
format::Variable describe_table(const GlobalValue &value) {
  format::Variable table;
  table.name = value.getName().str();
  table.constant = true;
  const std::string name = as_written(value.getName());
  const StringRef type = StringRef(name).split(" for ").second;
  const bool is_library = type.starts_with("std::") || type.starts_with("__") || value.getName().starts_with("_ZTI");
  table.linkage = value.isDeclaration() ? (is_library ? format::Linkage::system : format::Linkage::undefined)
                  : value.isStrongDefinitionForLinker() ? format::Linkage::strong
                                                        : format::Linkage::weak;
  return table;
}

/// No other file needs an inline function of C++ from this one, nor the variables of such functions.
bool is_listed(const GlobalValue &value, const clang::Decl *declaration) {
  if (!cxx::is_mangled(value) || !(value.hasLinkOnceLinkage() || value.hasAvailableExternallyLinkage())) return true;
  if (const auto *variable = dyn_cast_or_null<clang::VarDecl>(declaration))
    return !variable->isStaticLocal() && !variable->getType().isConstQualified();
  return declaration && has_mark(*declaration->getMostRecentDecl(), "kernel");
}

class Consumer : public clang::MultiplexConsumer {
public:
  Consumer(clang::CodeGenerator *generator, Parsed &parsed)
      : MultiplexConsumer(owned(generator)), generator_(*generator), parsed_(parsed) {}

  void InitializeSema(clang::Sema &sema) override { sema_ = &sema; }

  clang::ASTMutationListener *GetASTMutationListener() override { return &parsed_.declared; }

  bool HandleTopLevelDecl(clang::DeclGroupRef group) override {
    for (clang::Decl *declaration : group) mark_pragmas(*declaration);
    return MultiplexConsumer::HandleTopLevelDecl(group);
  }

  void HandleInlineFunctionDefinition(clang::FunctionDecl *function) override {
    mark_pragmas(*function);
    MultiplexConsumer::HandleInlineFunctionDefinition(function);
  }

  void HandleTranslationUnit(clang::ASTContext &context) override {
    check_marks(context);
    if (!context.getDiagnostics().hasErrorOccurred() && !parsed_.regions) add_thunks(context);
    MultiplexConsumer::HandleTranslationUnit(context);
    if (!generator_.GetModule() || context.getDiagnostics().hasErrorOccurred()) return;
    const auto declaration_of = [&](StringRef name) { return generator_.GetDeclForMangledName(name); };
    parsed_.declared.finish(context);
    parsed_.declared.restore_linkage(*generator_.GetModule());
    if (parsed_.regions)
      parsed_.regions->apply(*generator_.GetModule());
    else
      parsed_.pragmas.apply(*generator_.GetModule(), declaration_of);
    if (context.getLangOpts().CPlusPlus) prepare_cxx_ir(*generator_.GetModule(), declaration_of);
    for (GlobalValue &value : generator_.GetModule()->global_values())
      if (value.getName().starts_with(cxx::import_prefix))
        value.setLinkage(GlobalValue::InternalLinkage);
      else if (!value.hasLocalLinkage() && !value.getName().starts_with("__oclkit_thunk_"))
        add_symbol(value);
    parsed_.module = std::unique_ptr<Module>(generator_.ReleaseModule());
  }

private:
  static std::vector<std::unique_ptr<clang::ASTConsumer>> owned(clang::ASTConsumer *consumer) {
    std::vector<std::unique_ptr<clang::ASTConsumer>> list;
    list.emplace_back(consumer);
    return list;
  }

  void mark_pragmas(clang::Decl &declaration) {
    if (parsed_.regions) return parsed_.regions->mark(declaration);
    if (auto *function = dyn_cast<clang::FunctionDecl>(&declaration)) parsed_.pragmas.mark(*function);
    if (const auto *variable = dyn_cast<clang::VarDecl>(&declaration);
        variable && variable->getASTContext().getLangOpts().CPlusPlus)
      walk(variable->getInit(), [&](const clang::Stmt &part) {
        if (const auto *lambda = dyn_cast<clang::LambdaExpr>(&part)) parsed_.pragmas.mark(*lambda->getCallOperator());
      });
    if (isa<clang::NamespaceDecl, clang::LinkageSpecDecl>(declaration))
      for (clang::Decl *inner : cast<clang::DeclContext>(declaration).decls()) mark_pragmas(*inner);
  }

  /// Any external function may be named by --entry, or by a wrapper, once its source is gone.
  void add_thunks(clang::ASTContext &context) {
    SetVector<clang::FunctionDecl *> defined, imported;
    each_declaration(*context.getTranslationUnitDecl(), [&](clang::Decl &declaration) {
      auto *function = dyn_cast<clang::FunctionDecl>(&declaration);
      if (!function || !function->isExternallyVisible() ||
          context.getSourceManager().isInSystemHeader(function->getLocation()))
        return;
      if (function->doesThisDeclarationHaveABody())
        defined.insert(function);
      else if (parsed_.wants_imports && !function->isDefined() && function->isExternC() && function->isUsed() &&
               function->hasWrittenPrototype())
        imported.insert(function->getMostRecentDecl());
    });
    for (clang::FunctionDecl *function : defined) {
      const bool is_kernel = has_mark(*function->getMostRecentDecl(), "kernel");
      if (is_kernel && !isa<clang::CXXConstructorDecl, clang::CXXDestructorDecl>(function))
        generator_.GetAddrOfGlobal(function, false);
      if (context.getLangOpts().CPlusPlus &&
          ((!is_kernel && context.GetGVALinkageForFunction(function) <= clang::GVA_DiscardableODR &&
            !function->isExternC()) ||
           (!function->isExternC() && !kernel_problem(*function).empty())))
        continue;
      for (clang::FunctionDecl *thunk : make_reduction_thunks(*sema_, *function, generator_.GetMangledName(function)))
        add_generated(thunk);
      if (!thunk_name(*function).empty()) add_generated(make_thunk(*function));
    }
    for (clang::FunctionDecl *function : imported)
      if (!thunk_name(*function).empty() && passes_only_complete_values(*function))
        add_generated(make_import(*function));
  }

  static bool passes_only_complete_values(const clang::FunctionDecl &function) {
    const auto is_complete = [&](clang::QualType type) {
      return type->isVoidType() || (!type->isIncompleteType() && !type->isReferenceType() &&
                                    type.isTriviallyCopyableType(function.getASTContext()));
    };
    return is_complete(function.getReturnType()) &&
           all_of(function.parameters(),
                  [&](const clang::ParmVarDecl *parameter) { return is_complete(parameter->getType()); });
  }

  void add_generated(clang::FunctionDecl *function) { generator_.HandleTopLevelDecl(clang::DeclGroupRef(function)); }

  /// The link compares no types of a library's C++, nor of member functions.
  template <class Symbol>
  void add_undescribed(std::vector<Symbol> &symbols, const GlobalValue &value, const clang::Decl &declaration) {
    Symbol &symbol = symbols.emplace_back();
    symbol.name = value.getName().str();
    symbol.location = locate(declaration.getASTContext().getSourceManager(), declaration.getLocation());
    symbol.linkage = linkage_of(value, declaration);
  }

  void add_symbol(const GlobalValue &value) {
    const clang::Decl *declaration = generator_.GetDeclForMangledName(value.getName());
    if (!is_listed(value, declaration)) return;
    if (cxx::is_mangled(value) && !declaration) {
      if (isa<GlobalVariable>(value)) parsed_.variables.push_back(describe_table(value));
      return;
    }
    if (cxx::is_mangled(value) && !has_mark(*declaration->getMostRecentDecl(), "kernel") &&
        (declaration->getASTContext().getSourceManager().isInSystemHeader(
             declaration->getCanonicalDecl()->getLocation()) ||
         (isa<clang::CXXMethodDecl>(declaration) && !cast<clang::CXXMethodDecl>(declaration)->isStatic()))) {
      if (isa<Function>(value)) return add_undescribed(parsed_.functions, value, *declaration);
      return add_undescribed(parsed_.variables, value, *declaration);
    }
    if (const auto *function = dyn_cast_or_null<clang::FunctionDecl>(declaration)) {
      format::Function &symbol = parsed_.functions.emplace_back(describe(*function));
      symbol.name = value.getName().str();
      symbol.linkage = linkage_of(value, *function);
      for (auto [position, parameter] : enumerate(symbol.parameters))
        if (parameter.role == format::Role::custom) parameter.thunks = thunks_name(symbol.name, position);
      if (const clang::FunctionDecl *definition = function->getDefinition()) {
        if (symbol.problem.empty() || definition->isExternC()) symbol.thunk = thunk_name(*definition);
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
    if (clang::TransferrableTargetInfo &rules = compiler.getTarget(); host().isAArch64()) rules = ArmBitFields(rules);
    std::unique_ptr<clang::CodeGenerator> generator(clang::CreateLLVMCodeGen(
        compiler.getDiagnostics(), file, &compiler.getVirtualFileSystem(), compiler.getHeaderSearchOpts(),
        compiler.getPreprocessorOpts(), compiler.getCodeGenOpts(), parsed_.context));
    if (!parsed_.regions) parsed_.pragmas.watch(compiler.getPreprocessor());
    return std::make_unique<Consumer>(generator.release(), parsed_);
  }

private:
  Parsed &parsed_;
};

void add_cxx_flags(Invocation &clang, bool has_intrinsics) {
  clang.add({"-std=gnu++17", "-isystem", resource("cxx"), "-D__NO_INLINE__", "-Wno-error=c++11-narrowing",
             "-Wno-error=register", "-Wno-vla-cxx-extension", "-DEIGEN_NO_CPUID"});
  // Unlike g++, clang reports libstdc++'s own uses of what it has deprecated.
  clang.add({"-U__DEPRECATED"});
  // These let the link drop the virtual functions that nothing calls.
  for (const char *flag : {"-fvisibility=hidden", "-flto-unit", "-fwhole-program-vtables",
                           "-fvirtual-function-elimination", "-mno-constructor-aliases"})
    clang.add({"-Xclang", flag});
  // Libraries then take their plain paths, which give the same bits in every image, and whose lanes can be indices.
  if (!has_intrinsics) clang.add({"-U__MMX__", "-U__SSE__", "-U__SSE2__", "-U__ARM_NEON"});
}

/// Whether a flag is for the other of the two languages.
bool is_foreign_standard(StringRef flag, bool is_cxx) {
  return flag.starts_with("-std=") && flag.contains("++") != is_cxx;
}

Invocation invocation_for(Side side, const format::Unit &unit, const Options &options) {
  const bool is_cxx = unit.language == format::Language::cxx;
  Invocation clang;
  clang.path = unit.source;
  clang.add({"-c", "-x", is_cxx ? "c++" : "c", "-D__OCLKIT__=1", "-fPIC", "-fno-math-errno", "-fno-discard-value-names",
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

  if (side == Side::host || is_cxx)
    clang.add({"--target=" + host().str(), "-isystem", resource("host"), "-idirafter", resource("libc")});
  if (is_cxx)
    add_cxx_flags(clang, side == Side::host &&
                             any_of(options.host_flags, [](StringRef flag) { return flag.starts_with("-m"); }));
  if (side == Side::host) {
    // gcc's sanitizer library, which the host links, has no handler for clang's check of function types.
    if (!options.sanitize.empty()) clang.add({options.sanitize, "-fno-sanitize=function"});
    if (!options.sanitize.empty() && is_cxx) clang.add({"-fno-sanitize=vptr"});
    clang.add(options.host_flags);
  } else if (!is_cxx) {
    clang.add({std::string("--target=") + neutral_triple, "-march=rv64gc", "-mabi=lp64d", "-nostdinc",
               host().isAArch64() ? "-funsigned-char" : "-fsigned-char", "-isystem", resource("libc"), "-isystem",
               OCLCC_CLANG_RESOURCES "/include", "-idirafter", "/usr/local/include", "-idirafter", "/usr/include"});
    if (host().isAArch64())
      clang.add({"-D__OCLKIT_FOR_ARM", "-Xclang", "-fwchar-type=int", "-Xclang", "-fno-signed-wchar"});
  }
  for (const auto *flags : {&options.preprocessor_flags, &options.warning_flags, &options.c_flags}) clang.add(*flags);
  erase_if(clang.flags, [&](StringRef flag) { return is_foreign_standard(flag, is_cxx); });
  if (is_contained(options.fortran_flags, "-fopenmp")) clang.add({directives::openmp_macro});
  if (is_contained(options.fortran_flags, "-fopenacc")) clang.add({directives::openacc_macro});
  return clang;
}

/// What the -m options add to the baseline processor, as the runtime can test it.
std::vector<std::string> added_cpu_features(const Module &module) {
  // A function with a target attribute has more, but its caller tests for those. So take what all functions have.
#define OCLCC_NAME(name) name,
#define OCLCC_ARM_NAME(name, word, bit) name,
  std::vector<std::string> features = host().isX86() ? std::vector<std::string>{OCLKIT_X86_FEATURES(OCLCC_NAME)}
                                                     : std::vector<std::string>{OCLKIT_ARM_FEATURES(OCLCC_ARM_NAME)};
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
      symbols[known->second].same_on_devices =
          disagreement(symbols[known->second], symbol).empty() && has_same_pointees(symbols[known->second], symbol);
  }
}

} // namespace

void compile_c(Object &object, const Options &options, Dependencies &dependencies) {
  format::Unit &unit = object.unit;
  const bool is_cxx = unit.language == format::Language::cxx;
  const auto add_ir = [&](Module &module, Side side) {
    if (is_cxx && side == Side::neutral) adopt_host_code(module);
    (side == Side::host ? unit.host_ir : unit.neutral_ir) = object.add_blob(finish_ir(module, side, options));
  };
  for (const Side side : {Side::host, Side::neutral}) {
    if (!options.wants(side) || object.ir(side) >= 0) continue;
    const bool serves_both = is_cxx && side == Side::host && options.wants(Side::neutral) &&
                             options.host_flags.empty() && options.sanitize.empty();
    Invocation clang = invocation_for(side, unit, options);
    clang.quiet = side == Side::neutral && options.wants(Side::host);
    if (clang.quiet) clang.add({"-w"});
    Parsed parsed;
    parsed.pragmas.openmp = directives::is_openmp_on(options);
    parsed.wants_imports = side == Side::neutral || serves_both;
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
    if (serves_both) {
      const auto copy = CloneModule(*parsed.module);
      if (options.debug) stripNonLineTableDebugInfo(*copy);
      add_ir(*copy, Side::neutral);
    }
    add_ir(*parsed.module, side);
  }
}

void compile_regions(Object &object, Options options, ArrayRef<std::string> flags, const std::string &host_bitcode) {
  copy_if(flags, std::back_inserter(options.host_flags), [](StringRef flag) { return flag.starts_with("-m"); });
  options.preprocessor_flags = {"-U__OCLKIT__", "-isystem", resource("offload")};
  Invocation clang = invocation_for(Side::host, object.unit, options);
  clang.add(flags);
  // The host's compile has given the warnings.
  clang.add({"-w", "-U_FORTIFY_SOURCE"});
  for (const std::string &flag :
       std::vector<std::string>{"-fopenmp", "-fopenmp-is-target-device", "-fopenmp-host-ir-file-path", host_bitcode,
                                "-aux-triple", host().str()})
    clang.add({"-Xclang", flag});
  for (const std::string &flag : flags)
    if (StringRef(flag).starts_with("-fopenmp-version=")) clang.add({"-Xclang", flag});
  Parsed parsed;
  parsed.regions.emplace();
  GenerateIr action(parsed);
  Dependencies dependencies;
  if (!clang.run(action, options, dependencies) || !parsed.module) throw Failure("");
  format::Unit &unit = object.unit;
  unit.functions = std::move(parsed.functions);
  unit.variables = std::move(parsed.variables);
  if (!options.host_flags.empty()) unit.cpu_features = added_cpu_features(*parsed.module);
  unit.host_ir = object.add_blob(finish_ir(*parsed.module, Side::host, options));
}

} // namespace oclcc
