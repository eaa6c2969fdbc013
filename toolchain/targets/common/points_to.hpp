// A points-to analysis: what each value may be the address of. It ignores order, callers and members, and lets numbers
// carry addresses as pointers do, so it may find too many pointees but not too few.
#pragma once

#include "targets/common/bodies.hpp"

#include <array>
#include <bitset>

namespace oclcc {

/// Objects fall into a fixed number of classes, which keeps the time linear. Sharing a class only adds pointees.
namespace pointee {
enum : unsigned {
  outside,  ///< any number that the host gave
  unknown,  ///< what the C library owns
  constant, ///< constants and functions
  passed,   ///< the arguments of `...`, and of calls through pointers
  // These four are no objects, but marks.
  converted, ///< a pointer that was made of a number from outside
  given,     ///< what is from outside may be a pointer that a launch has checked
  earlier,   ///< a buffer's address that may be from an earlier launch
  exposed,   ///< a number that was made of a buffer's address
  wrapper_buffers,
  first_buffers,      ///< one class for all the buffers of an entry
  first_lasting = 96, ///< variables and heap blocks
  first_local = 176,
  first_careful = 240, ///< local variables of the functions that may be given any number as an address
  count = 256
};
} // namespace pointee
using Pointees = std::bitset<pointee::count>;

/// Whether an export, or a parameter of an entry, has a type that holds pointers.
bool has_pointers_in_data(const format::Module &manifest);

class PointsTo {
public:
  /// `functions` are all that the bodies reach.
  PointsTo(const Link &link, ArrayRef<Body> bodies, ArrayRef<Function *> functions);

  /// What an access through `pointer` may touch, other than a plain local variable.
  Pointees of_address(Value *pointer) { return plain_variables_.contains(pointer) ? Pointees() : of(pointer); }
  /// The class of the buffers that the body at a position gets.
  unsigned buffers_of(size_t body) const;
  /// All classes of buffers.
  static Pointees buffers();
  static Pointees marks();
  /// What the memory at `pointer` may hold.
  Pointees contents_at(Value *pointer) { return load(of_address(pointer)); }
  bool has_pointers_in_data() const { return from_host_[pointee::given]; }

private:
  void start_body(size_t position);
  Pointees of(Value *value);
  Pointees of_constant(Constant *constant);
  Pointees place(const Value *object, bool lasts);
  void add(Value *value, const Pointees &more);
  Pointees load(const Pointees &address);
  Pointees numbers_at(const Pointees &address);
  Pointees copy_from(Value *source);
  void store(const Pointees &address, const Pointees &value);
  void visit(Instruction &instruction);
  void visit_call(CallBase &call);
  void visit_library_call(CallBase &call, StringRef name);

  ArrayRef<Body> bodies_;
  bool is_for_regions_;
  SmallPtrSet<const Function *, 16> functions_, callbacks_, shims_;
  Pointees from_host_; ///< what buffers, exports and structs hold at first
  bool calls_library_by_pointer_ = false;
  SmallPtrSet<const Value *, 16> plain_variables_;
  /// For a function, its result; for a local variable whose address is not taken, its contents.
  DenseMap<const Value *, Pointees> values_;
  DenseMap<const Value *, Pointees> objects_;
  unsigned next_lasting_ = 0, next_local_ = 0;
  std::array<Pointees, pointee::count> contents_;
  std::array<SetVector<Instruction *>, pointee::count> readers_;
  SetVector<Instruction *> pending_;
  Instruction *current_ = nullptr;
};

} // namespace oclcc
