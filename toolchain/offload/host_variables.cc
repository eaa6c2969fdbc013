// A Fortran procedure on the device names the variables of modules and common blocks as the host's does. They become
// further values that its region captures, so that the one table of mapped memory holds them too.
#include "link/reach.hpp"
#include "offload/region.hpp"
#include "tune/passes.hpp"

#include <llvm/IR/ReplaceConstant.h>

namespace oclcc::offload {

std::vector<Getter> capture_host_variables(Function *&region, ArrayRef<directives::HostVariable> known,
                                           const DenseSet<const Function *> &recursive) {
  using directives::Capture;
  using namespace format::offload;
  Module &module = *region->getParent();
  MapVector<GlobalVariable *, const directives::HostVariable *> variables;
  const Reach reach(region);
  for (const directives::HostVariable &variable : known)
    if (GlobalVariable *global = module.getNamedGlobal(variable.symbol); global && reach.contains(global))
      variables.insert({global, &variable});
  if (variables.empty()) return {};
  convertUsersOfConstantsToInstructions(SmallVector<Constant *>(make_first_range(variables)));
  const DenseSet<const Function *> users = find_users(module, [&](const Instruction &step) {
    return any_of(step.operand_values(), [&](const Value *operand) {
      return isa<GlobalVariable>(operand) &&
             variables.contains(const_cast<GlobalVariable *>(cast<GlobalVariable>(operand)));
    });
  });
  inline_calls(*region,
               [&](const Function &callee) { return users.contains(&callee) && !recursive.contains(&callee); });
  // Inlining has folded addresses again.
  convertUsersOfConstantsToInstructions(SmallVector<Constant *>(make_first_range(variables)));

  std::vector<Getter> getters;
  for (const auto &[global, variable] : variables) {
    const auto is_here = [&](const User *user) {
      return isa<Instruction>(user) && cast<Instruction>(user)->getFunction() == region;
    };
    if (none_of(global->users(), is_here)) continue;
    Capture capture = variable->capture;
    const bool is_written =
        capture.form == Capture::descriptor || any_of(global->users(), [&](const User *user) {
          return is_here(user) && !isa<LoadInst>(user) && !(isa<GetElementPtrInst>(user) && tune::is_only_read(*user));
        });
    if (is_written && capture.form == Capture::value) capture.form = Capture::address;
    getters.push_back({variable->getter, capture.form == Capture::value
                                             ? by_value | by_present_value
                                             : by_address | use_implicit | copy_to | (is_written ? copy_from : 0)});
    const unsigned first = region->arg_size();
    region = append_parameters(*region, capture.parameter_types(module.getContext()));
    Argument *next = region->getArg(first);
    IRBuilder<> builder(&*region->front().getFirstNonPHIOrDbgOrAlloca());
    Value *address = capture.receive(builder, capture.take_words(next));
    global->replaceUsesWithIf(address, [&](const llvm::Use &use) { return is_here(use.getUser()); });
  }
  return getters;
}

} // namespace oclcc::offload
