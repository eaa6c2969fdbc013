#include "link/reach.hpp"

#include <llvm/BinaryFormat/Dwarf.h>

namespace oclcc {
namespace {

/// The device libc is compiled with this in place of its directory.
bool is_ours(const DISubprogram &function) { return function.getFilename().starts_with("<libc>"); }

/// clang makes one for each variable of C++ whose first value is no constant.
bool is_initializer(const DISubprogram &function) {
  return is_contained({function.getName().split('.').first, function.getLinkageName().split('.').first},
                      "__cxx_global_var_init");
}

/// Debug information may have a function's name with or without its scope and its template arguments.
bool is_named(const DISubprogram &function, StringRef kernel) {
  const auto bare = [](StringRef name) {
    name = name.take_until([](char c) { return c == '<' || c == '('; });
    return name.substr(name.rfind(':') + 1);
  };
  return bare(function.getName()) == bare(kernel);
}

/// The user's code in a construct is moved to a function of its own.
bool is_outlined(const DISubprogram &function) {
  return (function.isArtificial() && function.getName().contains("omp_")) ||
         function.getName().starts_with("oclkit_region_");
}

} // namespace

bool is_cxx_library(const DISubprogram &function) {
  const StringRef file = function.getFilename();
  return function.getUnit() && function.getUnit()->getFilename() != file &&
         dwarf::isCPlusPlus(static_cast<dwarf::SourceLanguage>(language_code(*function.getUnit()))) &&
         (file.starts_with("/usr/include/") || file.starts_with("/usr/local/include/") ||
          file.contains("/include/c++/"));
}

Reach::Reach(ArrayRef<Function *> roots) {
  for (Function *root : roots) add(root, nullptr);
  for (size_t next = 0; next < origins_.size(); ++next) {
    const auto [value, origin] = *(origins_.begin() + static_cast<std::ptrdiff_t>(next));
    if (auto *function = dyn_cast<Function>(value)) {
      for (Instruction &instruction : instructions(*function))
        for (Value *operand : instruction.operands()) add(operand, &instruction);
    } else {
      for (Value *operand : value->operands()) add(operand, origin);
    }
  }
}

void Reach::add(Value *value, const Instruction *origin) {
  auto *constant = dyn_cast<Constant>(value);
  if (!constant || isa<ConstantData>(constant) || !seen_.insert(constant).second) return;
  if (auto *global = dyn_cast<GlobalValue>(constant))
    origins_.insert({global, origin});
  else
    for (Value *operand : constant->operands()) add(operand, origin);
}

SmallVector<Function *> Reach::functions() const {
  SmallVector<Function *> found;
  for (GlobalValue *value : values())
    if (auto *function = dyn_cast<Function>(value)) found.push_back(function);
  return found;
}

const Instruction *Reach::find(function_ref<bool(const Instruction &)> matches) const {
  for (Function *function : functions())
    for (const Instruction &instruction : instructions(*function))
      if (matches(instruction)) return &instruction;
  return nullptr;
}

Reach::Trail Reach::trail(const Instruction *instruction, const format::Kernel &kernel) const {
  Trail trail;
  SmallVector<const DISubprogram *> path;
  for (; instruction; instruction = use_of(const_cast<Function *>(instruction->getFunction())))
    for (const DILocation *at = instruction->getDebugLoc(); at; at = at->getInlinedAt()) {
      const DISubprogram *function = at->getScope()->getSubprogram();
      if (trail.location.file.empty() && at->getLine() != 0 && (is_initializer(*function) || is_outlined(*function)))
        trail.location = {at->getFilename().str(), at->getLine(), at->getColumn()};
      if (function->isArtificial() || is_ours(*function) || function->getName().starts_with("__oclkit")) continue;
      // Of a library's functions, only the one that the user called is of interest.
      if (!path.empty() && is_cxx_library(*path.back()) && is_cxx_library(*function)) path.pop_back();
      if (trail.location.file.empty() && !is_cxx_library(*function))
        trail.location = {at->getFilename().str(), at->getLine() ? at->getLine() : function->getLine(),
                          at->getColumn()};
      if (!is_named(*function, kernel.name)) path.push_back(function);
    }
  if (trail.location.file.empty()) trail.location = kernel.location;

  trail.chain = "\n  reached from kernel " + in_quotes(kernel.name) + " (" + kernel.location.text() + ")";
  const char *joint = " through ";
  for (const DISubprogram *function : reverse(path)) {
    SmallString<128> file(function->getFilename());
    if (is_cxx_library(*function)) sys::path::remove_dots(file, true);
    trail.chain +=
        (joint + in_quotes(function->getName()) + " (" + file + ":" + Twine(function->getLine()) + ")").str();
    joint = ", ";
  }
  return trail;
}

void note_sharing(Link &link, Module &module, ArrayRef<SmallVector<Function *>> roots) {
  DenseMap<const GlobalValue *, unsigned> first_user;
  const auto uses = [&](unsigned user, const GlobalValue *variable) {
    link.sharing.join(user, first_user.try_emplace(variable, user).first->second);
    link.stateful.insert(user);
  };
  for (const auto &[kernel, functions] : enumerate(roots)) {
    const Reach reach(functions);
    for (const GlobalValue *value : reach.values())
      if (const auto *variable = dyn_cast<GlobalVariable>(value);
          variable && is_mutable_data(*variable) && variable->getName() != address_table_variable)
        uses(kernel, variable);
  }
  for (const auto &[position, variable] : enumerate(link.manifest.exports))
    if (const GlobalValue *value = module.getNamedGlobal(variable.name)) uses(link.kernels.size() + position, value);
}

} // namespace oclcc
