// Removes loops with several entries, which OpenCL leaves to the driver and rusticl gets wrong; and switches on wide
// integers.
#include "lower/passes.hpp"
#include "support/target.hpp"

namespace oclcc {
namespace {

bool needs_restructuring(Function &function) {
  if (function.isDeclaration()) return false;
  return is_irreducible(function) || any_of(all_of_kind<SwitchInst>(function), [](SwitchInst *choice) {
           return choice->getCondition()->getType()->getIntegerBitWidth() > 64;
         });
}

} // namespace

void make_reducible(Module &module) {
  // fix-irreducible takes only two-way branches.
  if (any_of(module, needs_restructuring))
    run_passes(module, std::string("function(lower-switch,") + fix_irreducible + ")");
}

} // namespace oclcc
