// A directive that cannot be honoured leaves its message in an attribute, which objects keep and the link reads.
#include "frontend/directives/problems.hpp"

#include "frontend/directives/directives.hpp"

namespace oclcc::directives {
namespace {

constexpr const char *attribute_for(Affects affects) {
  return affects == Affects::any_kernel ? "oclkit-lost-directive" : "oclkit-lost-directive-in-parallel";
}

std::string encode(const Pragma &pragma, const Twine &problem) {
  return (Twine(pragma.location.line) + "\n" + problem + "\n" + pragma.location.file).str();
}

} // namespace

void note_problem(Function &function, const Pragma &pragma, Affects affects, const Twine &problem) {
  if (!function.hasFnAttribute(attribute_for(affects)))
    function.addFnAttr(attribute_for(affects), encode(pragma, problem));
}

void note_threadprivate(GlobalVariable &variable, const Pragma &pragma, StringRef name, bool fortran) {
  variable.addAttribute(
      attribute_for(Affects::indices),
      encode(pragma, in_quotes(name) +
                         " is 'omp threadprivate', but a kernel's indices would share one copy; make it a local "
                         "variable" +
                         (fortran ? " without 'save', and pass it to the procedures that use it"
                                  : ", or _Thread_local if no index needs what another has left in it")));
}

void find_lost(const Reach &reach, const format::Kernel &kernel, Errors &errors) {
  const bool is_parallel = kernel.index_count() != 0 || kernel.language == format::Language::opencl;
  for (GlobalValue *value : reach.values())
    for (const Affects affects : {Affects::any_kernel, Affects::indices}) {
      const auto *function = dyn_cast<Function>(value);
      const auto *variable = dyn_cast<GlobalVariable>(value);
      const Attribute note = function   ? function->getFnAttribute(attribute_for(affects))
                             : variable ? variable->getAttribute(attribute_for(affects))
                                        : Attribute();
      if (!note.isValid() || (affects == Affects::indices && !is_parallel)) continue;
      const Instruction *inside = reach.use_of(value);
      if (function)
        for (const Instruction &instruction : instructions(*function))
          if (instruction.getDebugLoc()) inside = &instruction;
      const auto [line, rest] = note.getValueAsString().split('\n');
      format::Location location{rest.split('\n').second.str()};
      to_integer(line, location.line);
      errors.add(location, rest.split('\n').first + reach.trail(inside, kernel).chain);
    }
}

std::string undefined_problem(StringRef name) {
  if (!name.starts_with("omp_") && !name.starts_with("acc_")) return "";
  return "undefined function " + in_quotes(name.rtrim('_')) +
         (name.contains("_lock") ? "; no index may wait for another, so use 'omp atomic' or a reduction"
                                 : "; a device has no OpenMP or OpenACC library, and an index takes a thread's place");
}

} // namespace oclcc::directives
