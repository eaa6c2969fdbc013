// Who calls whom in the link's OpenCL C, and the C that it calls.
#pragma once

#include "link/link.hpp"

namespace oclcc::device {

/// A C function as one .cl file declares it.
struct Shim {
  const Object *caller;
  const format::Function *declaration;
  const format::Function *definition;
  /// Of the IR function that converts the call. It takes pointers in the declared spaces, plain values as they are,
  /// and other values by their private address. If the result is not plain, its private address comes first.
  std::string name;
};

class Wrappers {
public:
  /// Fails if a call has no definition, is recursive, or would hand C a pointer that it cannot follow.
  explicit Wrappers(const Link &link);

  const std::vector<Shim> &shims() const { return shims_; }

  /// What a function of a .cl file reaches.
  struct Reached {
    SetVector<const Shim *> shims;
    SetVector<const format::Unit *> files;
  };
  Reached reach(const Object &object, StringRef function) const;
  SetVector<const Shim *> shims_of(const Object &object, StringRef function) const {
    return shims_.empty() ? SetVector<const Shim *>() : reach(object, function).shims;
  }

  /// A .cl file, after the others whose functions it calls.
  SetVector<const Object *> files_of(const Object &object) const;

private:
  /// The file that has the definition which `name` means in `object`; null for C.
  const Object *owner(const Object &object, StringRef name) const;
  void add_shim(const Object &object, const format::Function &declaration, Errors &errors);
  void refuse_recursion(const Object &object, const format::Function &function,
                        std::vector<const format::Function *> &path);

  const Link *link_;
  std::vector<Shim> shims_;
  std::set<const format::Function *> checked_;
};

Function *make_shim(Module &module, const Shim &shim);

} // namespace oclcc::device
