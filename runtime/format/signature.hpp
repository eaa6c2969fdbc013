// Types and parameters, as the manifests of units and modules describe them.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace oclkit::format {

struct Location {
  std::string file;
  std::uint32_t line = 0;
  std::uint32_t column = 0;

  /// "file:line", or with `with_column` "file:line:column".
  std::string text(bool with_column = false) const;
};

enum class TypeKind {
  void_, // also an incomplete struct
  bool_,
  signed_, // enumerations are their underlying integers
  unsigned_,
  floating,
  complex,
  vector,
  array,
  struct_,
  union_,
  pointer,
  opaque, // a function, an image or a sampler
};

enum class Space { private_, global, constant, local };

/// How deep structs, unions and arrays may be nested in a type. Code that walks a type recurses that far.
constexpr unsigned max_type_depth = 512;

struct Member;

/// The members of a struct or union, which the copies of its Type share. A struct with two members at each level has
/// exponentially many paths, so code that walks a type must look at each `id` only once.
class Members {
public:
  void push_back(Member member);

  const std::vector<Member> &list() const;
  std::vector<Member>::const_iterator begin() const;
  std::vector<Member>::const_iterator end() const;
  const Member &operator[](std::size_t position) const;
  std::size_t size() const;
  bool empty() const { return !shared_; }

  /// A hash of all that is known of the members and their types.
  const std::string &id() const;
  unsigned depth() const;
  bool hold_pointers() const;
  bool hold_descriptors() const;

private:
  struct Shared;
  const Shared &shared() const;

  std::shared_ptr<Shared> shared_;
};

struct Type {
  TypeKind kind = TypeKind::void_;
  /// For arithmetic types the canonical C spelling ("char", "unsigned long"); for the rest, the user's own.
  std::string name = "void";
  std::uint64_t size = 0;
  std::uint64_t align = 1;
  std::uint64_t count = 0;       ///< elements of a complex, vector or array
  std::vector<Type> element;     ///< one: that element; or, among `pointees`, what a pointer points to
  Members members;               ///< of a struct or union
  Space space = Space::private_; ///< what an OpenCL C pointer points into
  std::string mangled = {};      ///< of a class of C++: what typeid calls it

  bool is_integer() const { return kind == TypeKind::signed_ || kind == TypeKind::unsigned_; }
  bool is_record() const { return kind == TypeKind::struct_ || kind == TypeKind::union_; }
  /// The levels of members and elements below it.
  unsigned depth() const { return element.empty() ? members.depth() : 1 + element.front().depth(); }
  /// Whether it is or has a pointer, perhaps in a union.
  bool holds_pointers() const {
    return kind == TypeKind::pointer || (element.empty() ? members.hold_pointers() : element.front().holds_pointers());
  }
  /// Of a parameter, a variable or a member: it is Fortran's allocatable or pointer, whose rank is `count`.
  bool is_descriptor() const { return kind == TypeKind::pointer && !element.empty(); }
  bool holds_descriptors() const {
    return is_descriptor() || (element.empty() ? members.hold_descriptors() : element.front().holds_descriptors());
  }
};

/// The name of the pointer that stands for what has no fixed layout in Fortran, such as a polymorphic object.
constexpr const char *descriptor_name = "a descriptor";

struct Member {
  std::string name;            ///< empty for an anonymous struct or union
  std::uint64_t offset = 0;    ///< in bits
  std::uint32_t bit_width = 0; ///< 0 unless it is a bit-field
  Type type;
  bool hidden = false; ///< C++ code outside the class cannot tell its place and type
};

/// One step of an array bound, which is kept in postfix order.
struct Term {
  enum class Op { constant, parameter, add, subtract, multiply, divide, max };
  Op op = Op::constant;
  std::int64_t value = 0; ///< the constant, or an integer parameter's position in `parameters` (indices count)
};
using Extent = std::vector<Term>;

/// The bound's value, given the value of each parameter by position. Empty if it overflows or divides by zero.
std::optional<std::int64_t> evaluate(const Extent &extent, const std::vector<std::int64_t> &parameters);

constexpr unsigned max_indices = 7;

/// `eqv` is Fortran's operator on truth values. `custom` is a function of the user's.
enum class Role { index, value, buffer, local, sum, min, max, image, sampler, product, and_, or_, xor_, eqv, custom };

/// What a floating minimum or maximum makes of NaN. That follows from how the kernel writes its update.
enum class Nans {
  kept,       ///< `if (x > m) m = x`: it stays if the result starts as NaN, and is passed over in the data
  skipped,    ///< fmax: the result is NaN only if everything is
  replaced,   ///< `m = m > x ? m : x`, or a mixture: any number replaces it
  propagated, ///< `if (x > m || isnan(x)) m = x`
};

struct Parameter {
  std::string name;
  std::string spelling; ///< its type as the user wrote it, for messages: "const float *"
  Role role = Role::value;
  /// Of the value; or of one element of a buffer, local array or reduction, with all array dimensions taken off.
  Type type;
  Space space = Space::private_; ///< what an OpenCL C pointer points into
  bool read_only = false;
  /// Declared array bounds, slowest first; empty when one of them is missing or is not a function of the values.
  std::vector<Extent> extents;
  std::uint64_t count = 1; ///< elements of a reduction; 0 if each launch works that out from `extents`
  /// Of a custom reduction: its function and identity as the user wrote them, and the end of their thunks' names.
  std::string operation, thunks;
  /// The types of the pointers that `type` holds or leads to, each with its `element`. They are known by their names.
  std::vector<Type> pointees;
  /// In a module: the kernel may leave this buffer's address where a later launch finds it.
  bool address_is_stored = false;
  /// A number of bytes that the kernel adds to a buffer's address. A tiling needs it to keep that aligned.
  bool is_offset = false;
  /// Of an assumed-shape array. For each, the kernel's parameters end with its first element's offset in bytes, and
  /// then each dimension's extent and stride in elements. A launch adds those.
  std::uint32_t rank = 0;
  bool is_contiguous = false;
  // Each link works these out, so they are not stored.
  Nans nans = Nans::kept;
  bool is_truth = false; ///< an integer reduction that the kernel uses as 0 or 1

  bool is_reduction() const { return role >= Role::sum && role != Role::image && role != Role::sampler; }
  /// Whether its partial results do not fit a stack or a work-group, and so are kept in a buffer.
  bool is_large_reduction() const {
    return is_reduction() && (count == 0 || type.size > 64 || type.align > 16 || count * type.size > (64 << 10));
  }
  bool is_pointer() const { return role == Role::buffer || role == Role::local || is_reduction(); }
};

/// How many of a kernel's parameters only give the shapes of others.
std::size_t shape_count(const std::vector<Parameter> &parameters);

enum class Language { c, opencl, fortran, cxx };

} // namespace oclkit::format
