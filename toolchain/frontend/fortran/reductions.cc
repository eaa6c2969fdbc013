// reduce(procedure, identity: ...): finds the two by name, and gives the reduction the thunks of link/reductions.hpp.
#include "link/reductions.hpp"
#include "frontend/fortran/steps.hpp"
#include "support/ir.hpp"

namespace oclcc::fortran {
namespace {

/// What a name means inside the kernel, if that is one of the symbols.
template <class Symbol>
const Symbol *find_by_name(const std::vector<Symbol> &symbols, const std::string &name, const Procedure &kernel,
                           const Source &source) {
  for (std::int32_t scope = kernel.scope; scope >= 0; scope = source.scopes[scope].host) {
    const auto known = source.scopes[scope].linker_names.find(name);
    if (known == source.scopes[scope].linker_names.end()) continue;
    const auto symbol = find_if(symbols, [&](const Symbol &one) { return one.linker_name == known->second; });
    return symbol == symbols.end() ? nullptr : &*symbol;
  }
  return nullptr;
}

bool is_same_type(const format::Type &a, const format::Type &b) {
  return a.name == b.name && a.size == b.size && a.members.id() == b.members.id();
}

} // namespace

void add_reduction_thunks(Function &kernel, const Procedure &owner, const format::Parameter &parameter,
                          const Directive::Reduction &reduction, const Directive &directive, const Source &source) {
  const Procedure *procedure = find_by_name(source.procedures, reduction.procedure, owner, source);
  const auto is_operand = [&](const Dummy &dummy) {
    return dummy.is_data && dummy.is_scalar && !dummy.is_value && !dummy.has_descriptor &&
           is_same_type(dummy.parameter.type, parameter.type);
  };
  if (!procedure || !procedure->result_spelling.empty() || procedure->dummies.size() != 2 ||
      !all_of(procedure->dummies, is_operand) || procedure->dummies[0].intent_in != procedure->dummies[0].intent_out)
    fail(directive.location,
         "to reduce " + in_quotes(parameter.name) + ", " + in_quotes(reduction.procedure) +
             " must be a module or external subroutine with an interface, and with two scalar arguments of its "
             "type: one that it updates, and one that it reads");
  const Global *identity = find_by_name(source.globals, reduction.identity, owner, source);
  if (!identity || !identity->is_constant || !is_same_type(identity->type, parameter.type))
    fail(directive.location, "to reduce " + in_quotes(parameter.name) + ", " + in_quotes(reduction.identity) +
                                 " must be a scalar of its type that a module declares as a parameter");

  Module &module = *kernel.getParent();
  IRBuilder<> builder(module.getContext());
  // flang puts a C before the name of a constant.
  std::string constant = identity->linker_name;
  constant.insert(constant.size() - identity->name.size(), "C");
  GlobalVariable *value = module.getNamedGlobal(constant);
  if (!value)
    value = new GlobalVariable(module, ArrayType::get(builder.getInt8Ty(), parameter.type.size), true,
                               GlobalValue::ExternalLinkage, nullptr, constant);
  Function *start = start_function(builder, module, start_thunk + parameter.thunks, {builder.getPtrTy()});
  builder.CreateMemCpy(start->getArg(0), Align(parameter.type.align), value, Align(parameter.type.align),
                       parameter.type.size);
  inherit_context(*start, kernel);
  Function *combine =
      start_function(builder, module, combine_thunk + parameter.thunks, {builder.getPtrTy(), builder.getPtrTy()});
  call_named(builder, procedure->linker_name, builder.getVoidTy(), {combine->getArg(0), combine->getArg(1)});
  inherit_context(*combine, kernel);
}

} // namespace oclcc::fortran
