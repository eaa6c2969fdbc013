// The calls among a link's OpenCL C files, and from them into C. A wrapper is a kernel in OpenCL C that calls C.
#pragma once

#include "support/object.hpp"

namespace oclcc {

struct Link;

/// The adapter through which one .cl file calls one C function.
struct Shim {
  const format::Unit *caller; ///< the file, or one of its readings
  const format::Function *declaration;
  const format::Function *definition;
  /// The name of the adapter in the IR. It takes pointers in the declared spaces, plain values as they are,
  /// and other values by their private address. If the result is not plain, its private address comes first.
  std::string name;
};

/// The .cl files of one program, as the preprocessor reads them for the devices that have some extensions.
struct Reading {
  std::vector<std::string> extensions; ///< a device takes the first reading of which it has them all
  /// Each file, after the others whose functions it calls.
  MapVector<const Object *, const format::Unit *> files;
  std::string problem; ///< if not empty, why these devices cannot have the program
  bool is_main = true; ///< the files are read as for their kernels' descriptions
};

class Wrappers {
public:
  /// Fails if a call has no definition, is recursive, or would hand C a pointer that it cannot follow.
  explicit Wrappers(const Link &link);

  const std::vector<Shim> &shims() const { return shims_; }

  /// The readings of the program that has a .cl file's kernels. The last needs no extension.
  const std::vector<Reading> &readings_of(const Object &object) const { return readings_.at(&object); }

  /// What a function of a .cl file reaches.
  struct Reached {
    SetVector<const Shim *> shims;
    SetVector<const format::Unit *> files;
  };
  Reached reach(const Reading &reading, const Object &object, StringRef function) const;
  /// The shims that a function of a .cl file reaches on any device.
  SetVector<const Shim *> shims_of(const Object &object, StringRef function) const;

private:
  /// The file that has the definition which `name` means in a reading of `object`; null for C.
  const Object *owner(const Object &object, const format::Unit &unit, StringRef name) const;
  void add_shims(const Object &object, const format::Unit &unit,
                 function_ref<void(const format::Location &, const Twine &)> refuse);
  void add_readings(const Object &object, ArrayRef<const Object *> files, const std::map<std::string, bool> &answers);
  SetVector<const Object *> files_of(const Object &object) const;
  void refuse_recursion(const Reading &reading, const Object &object, const format::Function &function,
                        std::vector<const format::Function *> &path);

  const Link *link_;
  std::vector<Shim> shims_;
  std::map<const Object *, std::vector<Reading>> readings_;
  std::map<const format::Unit *, std::string> problems_;
  std::set<const format::Function *> checked_;
};

/// The kernel as a reading of its file has it; null if it has none of that name.
const format::Function *kernel_in(const format::Unit &unit, StringRef name);

} // namespace oclcc
