// In a loop that does the same to each member of a small struct, LLVM's vectoriser needs no shuffles, but only if the
// operands of all those operations stand in the same order. Earlier passes order them by where the loads happen to be.
#include "tune/passes.hpp"

namespace oclcc::tune {

void put_loads_last(Module &module) {
  for (BinaryOperator *operation : all_of_kind<BinaryOperator>(module))
    if (operation->isCommutative() && isa<LoadInst>(operation->getOperand(0)) &&
        isa<BinaryOperator>(operation->getOperand(1)))
      operation->swapOperands();
}

} // namespace oclcc::tune
