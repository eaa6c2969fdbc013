#include "support/target.hpp"
#include "support/host.hpp"

#include "support/diagnostics.hpp"
#include "support/effort.hpp"
#include "support/ir.hpp"

#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/DiagnosticPrinter.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Passes/StandardInstrumentations.h>
#include <llvm/Support/TargetSelect.h>

namespace oclcc {
namespace {

/// Keeps the code generator's errors, such as bad inline assembly, which would otherwise end the process.
struct KeepErrors : DiagnosticHandler {
  std::string text;

  bool handleDiagnostics(const DiagnosticInfo &diagnostic) override {
    if (diagnostic.getSeverity() != DS_Error) return true;
    raw_string_ostream out(text);
    DiagnosticPrinterRawOStream printer(out);
    diagnostic.print(printer);
    return true;
  }
};

TargetLibraryInfoImpl library_for(const Module &module, const PassOptions &options) {
  const Triple triple(module.getTargetTriple());
  TargetLibraryInfoImpl library(triple);
  const TargetLibraryInfo names(library);
  for (unsigned id = 0; id != NumLibFuncs; ++id) {
    const StringRef name = names.getName(static_cast<LibFunc>(id));
    const Function *own = module.getFunction(name);
    if ((own && !own->isDeclaration()) || (options.knows_function && !options.knows_function(name)))
      library.setUnavailable(static_cast<LibFunc>(id));
  }
  return library;
}

void run(Module &module, const PassOptions &options, function_ref<ModulePassManager(PassBuilder &)> build) {
  PipelineTuningOptions tuning;
  tuning.LoopVectorization = tuning.SLPVectorization = tuning.LoopInterleaving = options.vectorize;
  tuning.CallGraphProfile = false;
  // A device's lowering needs its passes whatever a function says.
  PassInstrumentationCallbacks callbacks;
  OptNoneInstrumentation spare_optnone(false);
  if (options.target && options.target->getTargetTriple() == host()) spare_optnone.registerCallbacks(callbacks);
  skip_costly_passes(callbacks);
  if (options.only)
    callbacks.registerShouldRunOptionalPassCallback([&](StringRef, Any unit) {
      if (const auto *loop = any_cast<const Loop *>(&unit)) return (*loop)->getHeader()->getParent() == options.only;
      const auto *function = any_cast<const Function *>(&unit);
      return !function || *function == options.only;
    });
  PassBuilder builder(options.target, tuning, std::nullopt, &callbacks);
  const TargetLibraryInfoImpl library = library_for(module, options);
  LoopAnalysisManager loops;
  FunctionAnalysisManager functions;
  CGSCCAnalysisManager components;
  ModuleAnalysisManager modules;
  functions.registerPass([&] { return TargetLibraryAnalysis(library); });
  builder.registerModuleAnalyses(modules);
  builder.registerCGSCCAnalyses(components);
  builder.registerFunctionAnalyses(functions);
  builder.registerLoopAnalyses(loops);
  builder.crossRegisterProxies(loops, functions, components, modules);
  build(builder).run(module, modules);
}

struct Visit : PassInfoMixin<Visit> {
  std::function<void(Function &)> visit;

  PreservedAnalyses run(Function &function, FunctionAnalysisManager &) const {
    visit(function);
    return PreservedAnalyses::all();
  }
};

OptimizationLevel level_of(unsigned level) {
  return level <= 1 ? OptimizationLevel::O1 : level == 2 ? OptimizationLevel::O2 : OptimizationLevel::O3;
}

} // namespace

std::unique_ptr<TargetMachine> make_target(StringRef triple, StringRef cpu, StringRef features, unsigned level) {
  std::string problem;
  const llvm::Target *target = TargetRegistry::lookupTarget(triple_argument(triple), problem);
  if (!target) fail(problem);
  TargetOptions options;
  options.UseInitArray = true;
  const CodeGenOptLevel effort = level == 0 ? CodeGenOptLevel::None : CodeGenOptLevel::Default;
  return std::unique_ptr<TargetMachine>(
      target->createTargetMachine(triple_argument(triple), cpu, features, options, Reloc::PIC_, std::nullopt, effort));
}

std::unique_ptr<TargetMachine> make_host_target(unsigned level) {
  LLVMInitializeX86TargetInfo(), LLVMInitializeX86Target(), LLVMInitializeX86TargetMC();
  LLVMInitializeX86AsmPrinter(), LLVMInitializeX86AsmParser();
  LLVMInitializeAArch64TargetInfo(), LLVMInitializeAArch64Target(), LLVMInitializeAArch64TargetMC();
  LLVMInitializeAArch64AsmPrinter(), LLVMInitializeAArch64AsmParser();
  return make_target(host().str(), "", host().isAArch64() ? arm_features : "", level);
}

std::unique_ptr<Module> make_module(LLVMContext &context, const TargetMachine &target) {
  auto module = std::make_unique<Module>("module", context);
  module->setTargetTriple(triple_argument(target.getTargetTriple().str()));
  module->setDataLayout(target.createDataLayout());
  return module;
}

std::string generate_code(Module &module, TargetMachine &target, CodeGenFileType kind) {
  auto handler = std::make_unique<KeepErrors>();
  const KeepErrors &errors = *handler;
  module.getContext().setDiagnosticHandler(std::move(handler));
  bound_code_generation(module);
  SmallString<0> code;
  raw_svector_ostream out(code);
  legacy::PassManager passes;
  if (target.addPassesToEmitFile(passes, out, nullptr, kind)) fail("LLVM cannot generate code for this target");
  passes.run(module);
  if (!errors.text.empty()) fail(errors.text);
  return code.str().str();
}

void run_passes(Module &module, const Twine &pipeline, const PassOptions &options) {
  run(module, options, [&](PassBuilder &builder) {
    ModulePassManager passes;
    if (Error error = builder.parsePassPipeline(passes, pipeline.str())) fail(toString(std::move(error)));
    return passes;
  });
}

void simplify(Module &module, unsigned level, const PassOptions &options) {
  if (level == 0) return run_passes(module, "always-inline,function(sroa,simplifycfg),globaldce", options);
  const InliningBound bound(module);
  run(module, options, [&](PassBuilder &builder) {
    if (options.after_simplifying)
      builder.registerScalarOptimizerLateEPCallback([&](FunctionPassManager &passes, OptimizationLevel) {
        passes.addPass(Visit{{}, options.after_simplifying});
      });
    return builder.buildModuleSimplificationPipeline(level_of(level), ThinOrFullLTOPhase::None);
  });
  remove_dead_code(module);
}

void optimize(Module &module, unsigned level, const PassOptions &options) {
  if (level == 0) return;
  bound_loop_passes(module);
  run(module, options, [&](PassBuilder &builder) {
    return builder.buildModuleOptimizationPipeline(level_of(level), ThinOrFullLTOPhase::None);
  });
}

} // namespace oclcc
