#include "offload/declared_reductions.hpp"

#include "link/reductions.hpp"
#include "support/ir.hpp"

namespace oclcc::offload {
namespace {

/// The function with such a name that gets a part of `variable` as that operand; or null.
Function *called_with(Argument &variable, StringRef prefix, unsigned operand) {
  for (const CallBase *call : all_of_kind<CallBase>(*variable.getParent())) {
    Function *callee = call->getCalledFunction();
    SmallVector<const Value *, 2> objects;
    if (callee && callee->getName().starts_with(prefix)) getUnderlyingObjects(call->getArgOperand(operand), objects);
    if (is_contained(objects, &variable)) return callee;
  }
  return nullptr;
}

} // namespace

std::optional<DeclaredReduction> DeclaredReduction::of(Argument &variable, const directives::Shape::Reduced &reduced) {
  const DeclaredReduction found{called_with(variable, ".omp_combiner.", 0),
                                called_with(variable, ".omp_initializer.", 1), reduced.type.size};
  if (!found.combiner || (reduced.has_initializer && !found.initializer)) return std::nullopt;
  if (found.initializer) promote_variables(*found.initializer);
  return found.initializer && !found.initializer->getArg(1)->use_empty() ? std::nullopt : std::optional(found);
}

void DeclaredReduction::add_thunks(const std::string &name) const {
  IRBuilder<> builder(combiner->getContext());
  Type *pointer = builder.getPtrTy();
  Function *combine = start_function(builder, *combiner->getParent(), combine_thunk + name, {pointer, pointer});
  // An internal procedure of Fortran may also take its host's variables, of which these use none.
  const auto call = [&](Function *callee, SmallVector<Value *> arguments) {
    arguments.resize(callee->arg_size(), Constant::getNullValue(pointer));
    builder.CreateCall(callee, arguments);
  };
  call(combiner, {combine->getArg(0), combine->getArg(1)});
  inherit_context(*combine, *combiner);
  Function *start = start_function(builder, *combiner->getParent(), start_thunk + name, {pointer});
  builder.CreateMemSet(start->getArg(0), builder.getInt8(0), size, Align());
  if (initializer) call(initializer, {start->getArg(0)});
  inherit_context(*start, *combiner);
}

} // namespace oclcc::offload
