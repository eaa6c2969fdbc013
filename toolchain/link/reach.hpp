// What a kernel reaches, and by which calls.
#pragma once

#include "link/link.hpp"

namespace oclcc {

/// The functions and variables that some roots call, name or point to, nearest first.
class Reach {
public:
  explicit Reach(ArrayRef<Function *> roots);

  auto values() const { return make_first_range(origins_); }
  SmallVector<Function *> functions() const;
  bool contains(const GlobalValue *value) const { return origins_.count(const_cast<GlobalValue *>(value)) != 0; }

  /// The nearest instruction for which `matches` holds, or null.
  const Instruction *find(function_ref<bool(const Instruction &)> matches) const;

  /// The instruction through which a value was first reached; null for a root.
  const Instruction *use_of(GlobalValue *value) const { return origins_.lookup(value); }

  /// The source position of an instruction in the user's code, and the line that says how `kernel` comes to it.
  struct Trail {
    format::Location location;
    std::string chain; ///< "\n  reached from kernel 'step' (step.c:12) through 'load_table' (walk.c:28)"

    std::string message(const Twine &problem) const { return (location.text(true) + ": " + problem + chain).str(); }
    void report(Errors &errors, const Twine &problem) const { errors.add(location, problem + chain); }
  };
  Trail trail(const Instruction *instruction, const format::Kernel &kernel) const;

private:
  void add(Value *value, const Instruction *origin);

  MapVector<GlobalValue *, const Instruction *> origins_;
  SmallPtrSet<const Constant *, 16> seen_;
};

/// Whether a function is from a C++ header that is installed on the system.
bool is_cxx_library(const DISubprogram &function);

/// Whether it is a function of the host's C library that calls one of the program's.
inline bool calls_back(const Function &function) {
  return function.isDeclaration() && (function.getName().starts_with("qsort") || function.getName() == "bsearch");
}

/// Records which kernels and exports reach the same mutable variables. `roots` has one list for each kernel.
void note_sharing(Link &link, Module &module, ArrayRef<SmallVector<Function *>> roots);

/// What format::Module::address_table gives the places of. Each image has its own, so kernels do not share it.
constexpr const char *address_table_variable = "__oclkit_address_table";

/// Metadata on the load of a pointer that the launch has found to lead into a buffer.
constexpr const char *checked_pointer = "oclkit.checked";

/// How the names end of a region's functions that may be given pointers which are not mapped.
constexpr const char *careful_suffix = ".careful";

/// Whether kernels can change it. Sanitizers' records are private, and each thread has its own thread-locals.
inline bool is_mutable_data(const GlobalVariable &variable) {
  return !variable.isConstant() && !variable.isDeclaration() && !variable.hasPrivateLinkage() &&
         !variable.isThreadLocal() && !variable.getName().starts_with("llvm.");
}

} // namespace oclcc
