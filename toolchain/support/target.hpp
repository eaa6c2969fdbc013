// LLVM's code generators and optimisation pipelines.
#pragma once

#include "support/llvm.hpp"

namespace oclcc {

/// The caller must have initialised LLVM's code generator for the triple.
std::unique_ptr<TargetMachine> make_target(StringRef triple, StringRef cpu, StringRef features, unsigned level);
std::unique_ptr<TargetMachine> make_host_target(unsigned level);

/// An empty module for a target.
std::unique_ptr<Module> make_module(LLVMContext &context, const TargetMachine &target);

std::string generate_code(Module &module, TargetMachine &target, CodeGenFileType kind);

struct PassOptions {
  TargetMachine *target = nullptr;
  bool vectorize = false;
  /// If set, the only library functions that the optimiser may know of, and so may make calls to.
  std::function<bool(StringRef)> knows_function;
  /// If this is set, the passes on functions leave all others alone.
  const Function *only = nullptr;
  /// If this is set, `simplify` calls it for each function before it considers inlining that function.
  std::function<void(Function &)> after_simplifying = nullptr;
};

/// Runs a pipeline written as for `opt -passes=`.
void run_passes(Module &module, const Twine &pipeline, const PassOptions &options = {});

/// The first half of -O<level>, which inlines and simplifies; and the second, which vectorises and unrolls.
void simplify(Module &module, unsigned level, const PassOptions &options);
void optimize(Module &module, unsigned level, const PassOptions &options);

} // namespace oclcc
