// The checks that need the joined IR, since only what a kernel reaches has to be right.
#include "checks/checks.hpp"
#include "frontend/directives/directives.hpp"
#include "frontend/fortran/fortran.hpp"
#include "link/reach.hpp"
#include "support/system.hpp"

namespace oclcc {
namespace {

bool host_library_has(const Link &link, StringRef name) {
  for (const Object &object : link.objects) {
    const auto from_system = [&](const auto &s) { return s.name == name && s.linkage == format::Linkage::system; };
    if (any_of(object.unit.functions, from_system) || any_of(object.unit.variables, from_system))
      return directives::undefined_problem(name).empty();
  }
  // Old code declares library functions itself. For a variable that would hide the user's mistake: `extern double y0`.
  for (const Object &object : link.objects)
    if (any_of(object.unit.variables, [&](const auto &variable) { return variable.name == name; })) return false;
  const bool declared = any_of(link.objects, [&](const Object &object) {
    return any_of(object.unit.functions, [&](const auto &function) { return function.name == name; });
  });
  // What no source declares is the compiler's own, or ours.
  return !declared || is_in_host_libc(name);
}

/// "physics::set_gravity"
std::string setter_of(StringRef symbol) {
  std::string name = as_written(symbol);
  return name.insert(name.rfind(':') + 1, "set_");
}

std::string undefined_problem(const Link &link, const GlobalValue &value) {
  const StringRef name = value.getName();
  if (!value.isDeclaration() || value.hasExternalWeakLinkage() || name.starts_with("llvm.")) return "";
  if (std::string problem = fortran::undefined_problem(link, value); !problem.empty()) return problem;
  if (const auto function = link.functions.lookup(name))
    return !function.object->is_opencl()
               ? ""
               : "C cannot call " + in_quotes(name) + ", which is OpenCL C (" + function.symbol->location.text() + ")";
  if (link.variables.count(name) || host_library_has(link, name)) return "";
  if (std::string problem = directives::undefined_problem(name); !problem.empty()) return problem;
  if (isa<Function>(value)) return "undefined function " + in_quotes(name);
  if (link.options.is_for_regions)
    return in_quotes(name) +
           " is not on the device; put its definition under '#pragma omp declare target', or pass it to the function";
  return "undefined variable " + in_quotes(name) +
         "; a device cannot see the host's, so mark it OCL_EXPORT (or pass --export=" + as_written(name) +
         ") and call " + setter_of(name) + ", or define it in a kernel file";
}

/// Without a prototype, nothing else checks a call.
bool has_wrong_arguments(const CallInst &call) {
  const Function *callee = callee_of(call);
  if (!callee || callee->isDeclaration() || call.getFunctionType() == callee->getFunctionType()) return false;
  return call.arg_size() < callee->arg_size() ||
         any_of(
             callee->args(),
             [&](const Argument &parameter) {
               Type *given = call.getArgOperand(parameter.getArgNo())->getType();
               return given != parameter.getType() && !(given->isIntOrPtrTy() && parameter.getType()->isIntOrPtrTy());
             });
}

bool may_be_written(const Value &pointer, SmallPtrSetImpl<const Value *> &seen) {
  if (!seen.insert(&pointer).second) return false;
  return any_of(pointer.uses(), [&](const Use &use) {
    const User *user = use.getUser();
    if (isa<LoadInst, ICmpInst>(user)) return false;
    if (isa<GEPOperator, PHINode, SelectInst>(user)) return may_be_written(*user, seen);
    if (isa<MemTransferInst>(user)) return use.getOperandNo() == 0;
    if (const Function *callee = callee_of(*user); callee && use.getOperandNo() < callee->arg_size())
      return callee->isDeclaration() || may_be_written(*callee->getArg(use.getOperandNo()), seen);
    // Until it is optimised, a pointer passes through a local variable.
    const auto *store = dyn_cast<StoreInst>(user);
    const auto *local = store && use.getOperandNo() == 0 ? dyn_cast<AllocaInst>(store->getPointerOperand()) : nullptr;
    return !local || any_of(local->users(), [&](const User *reader) {
      return isa<LoadInst>(reader) ? may_be_written(*reader, seen) : !isa<StoreInst, IntrinsicInst>(reader);
    });
  });
}

void warn_of_unset_variables(const Link &link, const Module &module) {
  for (const GlobalVariable &variable : module.globals()) {
    const auto known = link.variables.lookup(variable.getName());
    if (!known || known.symbol->exported || !is_mutable_data(variable) || variable.use_empty()) continue;
    if (SmallPtrSet<const Value *, 8> seen; may_be_written(variable, seen)) continue;
    if (const std::string problem = fortran::unset_problem(link, variable.getName()); !problem.empty())
      warn(known.symbol->location, problem);
    else if (!known.symbol->problem.empty())
      warn(known.symbol->location,
           "kernels read " + in_quotes(variable.getName()) +
               " and none sets it. The device has its own copy, which the host's assignments do not change: make it "
               "const, or pass its contents as an argument");
    else
      warn(known.symbol->location,
           "kernels read " + in_quotes(variable.getName()) +
               " and none sets it. The device has its own copy, which the host's assignments do not change: mark it "
               "OCL_EXPORT and call " +
               setter_of(variable.getName()) + ", or make it const");
  }
}

} // namespace

void check_references(const Link &link, Module &module, ArrayRef<SmallVector<Function *>> roots) {
  Errors errors;
  SmallPtrSet<const Value *, 32> checked;
  for (const auto &[kernel, functions] : zip(link.manifest.kernels, roots)) {
    const Reach reach(functions);
    fortran::find_misuses(reach, kernel, errors);
    directives::find_lost(reach, kernel, errors);
    for (GlobalValue *value : reach.values()) {
      if (!checked.insert(value).second) continue;
      if (const std::string problem = undefined_problem(link, *value); !problem.empty())
        reach.trail(reach.use_of(value), kernel).report(errors, problem);
      if (auto *function = dyn_cast<Function>(value))
        for (const CallInst *call : all_of_kind<CallInst>(*function))
          if (has_wrong_arguments(*call))
            reach.trail(call, kernel)
                .report(errors, "the arguments of this call disagree with the definition of " +
                                    in_quotes(callee_of(*call)->getName()) + "; declare it with a prototype");
    }
  }
  errors.fail_if_any();
  if (link.options.action != Action::run) warn_of_unset_variables(link, module);
}

} // namespace oclcc
