// What a Fortran kernel cannot do. A file may hold such code for the host's sake, so each use is only marked, by a call
// of an undefined function whose name is the message, and becomes an error once a kernel is seen to reach it.
#include "frontend/fortran/fortran.hpp"
#include "frontend/fortran/steps.hpp"
#include "link/entries.hpp"
#include "support/ir.hpp"

namespace oclcc::fortran {
namespace {

constexpr StringLiteral forbidden_prefix = "__oclkit_forbidden.";

std::string problem_with_routine(StringRef name) {
  if (name.starts_with("io") || name.starts_with("Pause"))
    return "a device can only print, or write to a standard unit or a string, with no 'iostat', 'err' or whole derived "
           "types; leave other I/O to the host";
  if (name.contains_insensitive("allocate") || name.starts_with("PointerSetBounds") || name.starts_with("Destroy"))
    return "a device cannot allocate a pointer, nor have polymorphic, recursive or finalised variables of its own, nor "
           "an array constructor of objects with allocatable components";
  return ("this needs flang's run-time routine " + in_quotes(name) + ", which is not available on a device");
}

} // namespace

void forbid(IRBuilderBase &builder, const Twine &problem) {
  call_named(builder, forbidden_prefix + problem, builder.getVoidTy())->setCannotMerge();
}

void forbid_host_variables(Module &module, const Source &source) {
  DenseMap<const Value *, std::string> problems;
  for (const Global &global : source.globals)
    if (!global.spelling.empty() && find_descriptor(global.type))
      if (const GlobalVariable *variable = module.getNamedGlobal(global.linker_name))
        problems[variable] = "a kernel cannot use the module variable " + in_quotes(global.name) +
                             ", which is or has " + what_cannot_cross;
  for (Instruction *instruction : all_of_kind(module))
    for (const Value *operand : instruction->operand_values())
      if (const auto found = problems.find(getUnderlyingObject(operand)); found != problems.end()) {
        IRBuilder<> builder(isa<PHINode>(instruction) ? &*instruction->getParent()->getFirstNonPHIIt() : instruction);
        forbid(builder, found->second);
      }
}

void forbid_missing_routines(Module &module) {
  for (CallInst *call : all_of_kind<CallInst>(module)) {
    const Function *routine = callee_of(*call);
    StringRef name = routine ? routine->getName() : "";
    // One of ours is still called only if flang passes other arguments than it takes.
    if (!name.consume_front("_FortranA") ||
        (!routine->isDeclaration() && routine->getFunctionType() == call->getFunctionType()))
      continue;
    IRBuilder<> builder(call);
    forbid(builder, problem_with_routine(name));
  }
}

void find_misuses(const Reach &reach, const format::Kernel &kernel, Errors &errors) {
  const auto report = [&](const Instruction *where, const Twine &problem) {
    const Reach::Trail trail = reach.trail(where, kernel);
    errors.add(trail.location, problem + trail.chain);
  };
  for (GlobalValue *value : reach.values()) {
    if (StringRef name = value->getName(); name.consume_front(forbidden_prefix)) report(reach.use_of(value), name);
    if (!value->getName().starts_with("__oclkit_thunk.")) continue;
    for (const CallInst *call : all_of_kind<CallInst>(cast<Function>(*value)))
      for (unsigned position = 0; position < call->arg_size(); ++position)
        if (const Attribute rule = call->getParamAttr(position, by_value_attribute); rule.isValid())
          if (const Instruction *write = find_writes(*callee_of(*call)->getArg(position)).first)
            report(write, rule.getValueAsString());
  }
}

} // namespace oclcc::fortran
