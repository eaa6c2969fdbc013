// run-pass [PASS...] FILE.ll: runs passes of the lowering for devices in order, and prints the result.
#include "lower/passes.hpp"
#include "lower/printing.hpp"
#include "support/target.hpp"
#include "tune/jam.hpp"
#include "tune/passes.hpp"

#include <llvm/AsmParser/Parser.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/SourceMgr.h>

namespace {

using namespace oclcc;

constexpr const char *device_layout = "e-m:e-p:64:64-i64:64-i128:128-n32-S128";

const StringMap<void (*)(Module &)> passes{
    {"adopt_host_code", adopt_host_code},
    {"defer_printing", defer_printing},
    {"expand_constant_expressions", expand_constant_expressions},
    {"fold_long_double", [](Module &module) { fold_long_double(module, [&] { simplify(module, 2, {}); }); }},
    {"forget_assumptions", forget_assumptions},
    {"infer_address_spaces", infer_address_spaces},
    {"jam",
     [](Module &module) {
       Function *body = module.getFunction("body");
       if (tune::jam(*body, {0}, 2)) body->eraseFromParent();
     }},
    {"lower_atomics", lower_atomics},
    {"lower_dynamic_allocas", lower_dynamic_allocas},
    {"lower_flat_accesses", lower_flat_accesses},
    {"lower_function_pointers", lower_function_pointers},
    {"lower_globals", [](Module &module) { lower_globals(module, {4096, 4096, 4096}); }},
    {"lower_integer_intrinsics", lower_integer_intrinsics},
    {"lower_memory_intrinsics", lower_memory_intrinsics},
    {"lower_rare_intrinsics", lower_rare_intrinsics},
    {"lower_recursion", lower_recursion},
    {"lower_stops", lower_stops},
    {"lower_thread_locals", lower_thread_locals},
    {"lower_variadics", lower_variadics},
    {"lower_vectors", lower_vectors},
    {"lower_wide_conversions", lower_wide_conversions},
    {"lower_wide_division", lower_wide_division},
    {"lower_wide_integers", lower_wide_integers},
    {"make_reducible", make_reducible},
    {"mark_global_pointers", tune::mark_global_pointers},
    {"prepare_for_devices", prepare_for_devices},
    {"provide_stack", [](Module &module) { provide_stack(module, 4096); }},
    {"provide_state", provide_state},
    {"regroup_arguments", regroup_arguments},
    {"split_accesses", split_accesses},
    {"split_float_pairs", tune::split_float_pairs},
    {"remove_dead_instructions",
     [](Module &module) {
       const SmallVector<Instruction *> all = all_of_kind(module);
       for (Instruction *instruction : reverse(all))
         if (isInstructionTriviallyDead(instruction)) instruction->eraseFromParent();
     }},
};

int complain(const Twine &message) {
  errs() << "run-pass: " << message << "\n";
  return 1;
}

} // namespace

// oclcc's objects have a main of their own, so the linker is told to start here.
int run_pass(int argc, char **argv) asm("__wrap_main");

int run_pass(int argc, char **argv) {
  if (argc < 2) return complain("usage: run-pass [PASS...] FILE.ll");
  const auto file = MemoryBuffer::getFile(argv[argc - 1]);
  if (!file) return complain("cannot read " + Twine(argv[argc - 1]));
  LLVMContext context;
  SMDiagnostic error;
  const auto module =
      parseAssembly(**file, error, context, nullptr, [](StringRef, StringRef) { return device_layout; });
  if (!module) {
    error.print("run-pass", errs());
    return 1;
  }
  if (verifyModule(*module, &errs())) return complain("the input is not valid");
  for (const StringRef name : ArrayRef(argv + 1, argc - 2)) {
    if (!passes.contains(name)) return complain("there is no pass " + name + "; add it to tests/passes/run_pass.cc");
    passes.at(name)(*module);
    if (verifyModule(*module, &errs())) return complain(name + " has left invalid IR");
  }
  module->setModuleIdentifier("");
  module->setSourceFileName("");
  outs() << *module;
  return 0;
}
