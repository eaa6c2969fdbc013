// The manifest of one compiled source file. Only the toolchain reads it.
#pragma once

#include "format/footprint.hpp"
#include "format/record.hpp"
#include "format/signature.hpp"

namespace oclkit::format {

enum class Linkage {
  undefined, ///< used here, defined elsewhere
  system,    ///< undefined too, and declared by a system header: a host library may have it
  strong,
  weak,     ///< weak, common or inline: any number of units may define it
  internal, ///< a static function of OpenCL C
};

inline bool is_definition(Linkage linkage) { return linkage != Linkage::undefined && linkage != Linkage::system; }

struct Function {
  std::string name;
  Location location;
  Linkage linkage = Linkage::undefined;
  std::string spelling; ///< its type as the user wrote it, for messages
  Type result;
  /// A pointer has the role `buffer`.
  std::vector<Parameter> parameters;
  bool prototyped = true;
  bool variadic = false;
  bool kernel = false;
  /// If not empty, a function in the unit's IR that takes the address of the result, then that of each argument, and
  /// calls this one. Without it, the IR passes each argument and the result as one plain value.
  std::string thunk;
  bool same_on_devices = true; ///< false if the neutral target saw other types in its signature
  /// Where its first parameter picks the slowest dimension of an array and its second a faster one; else line 0.
  Location strided_access;

  // C++ alone, where `name` is the linker's:
  std::string source_name; ///< "physics::axpy<float>"
  std::string problem;     ///< if not empty, why it cannot be a kernel

  // OpenCL C alone:
  std::vector<std::string> calls;
  std::vector<std::uint64_t> required_group;
  std::string head; ///< of an undefined one: "float f(__global float *a0, int a1", to begin a definition with
  std::string result_spelling;
  Footprint footprint;     ///< of a kernel
  bool order_free = false; ///< of a kernel: see Variant::order_free
};

struct Variable {
  std::string name;
  Location location;
  Linkage linkage = Linkage::undefined;
  std::string spelling;
  Type type;
  bool constant = false;
  bool exported = false;
  bool same_on_devices = true;
  std::vector<Type> pointees; ///< as in Parameter

  // C++ alone, as in a Function:
  std::string source_name = {};
  std::string problem = {}; ///< if not empty, why it cannot be exported
};

/// One or more top-level declarations that share a stretch of OpenCL C text.
struct Declaration {
  std::uint64_t begin = 0;
  std::uint64_t end = 0;
  std::vector<std::string> private_names; ///< types, enumerators, and static functions and variables
  std::string hash; ///< equal for equal definitions, which two files get from one header; empty if it may be repeated
};

/// A place in OpenCL C text that the link may edit.
struct Site {
  enum class Kind {
    parameters, ///< the end of a parameter list
    arguments,  ///< the end of a call's arguments
    inline_,    ///< the start of an inline function that is not static
  };
  Kind kind = Kind::parameters;
  std::string function;
  std::uint64_t offset = 0;
  std::uint64_t length = 0; ///< of a lone `void` that starts here
  bool empty = false;       ///< the list has nothing in it
};

/// What OpenCL C that tests for extensions is on some devices.
struct Branch {
  std::vector<std::string> extensions; ///< a device takes the first branch of which it has them all
  std::uint32_t reading = 0;           ///< the position in Unit::readings
  std::string problem;                 ///< if not empty, why the file does not compile there
};

/// A file may test so many combinations of extensions, and so may the files of one program together.
constexpr unsigned max_branches = 256;

/// Sizes in bytes, from --stack-size, --heap-size and --printf-size. 0 where none was given.
struct Limits {
  std::uint64_t stack = 0;
  std::uint64_t heap = 0;
  std::uint64_t output = 0;
};

struct Unit {
  std::string source;
  std::string producer;
  std::string machine;
  Language language = Language::c;
  std::uint32_t level = 2; ///< -O
  bool debug = false;
  bool contracts = false;
  bool fast_math = false;
  bool sanitized = false;
  bool checks_bounds = false;            ///< -fsanitize=bounds
  std::vector<std::string> cpu_features; ///< what -m options add to the baseline
  Limits limits;
  std::vector<Function> functions;
  std::vector<Variable> variables;

  // Positions among the record's blobs, or -1.
  std::int32_t host_ir = -1;    ///< LLVM bitcode for `machine`
  std::int32_t neutral_ir = -1; ///< LLVM bitcode for the neutral target
  std::int32_t text = -1;       ///< preprocessed OpenCL C

  /// The first error of a file that compiles for the host alone.
  std::string neutral_error;
  Location neutral_error_location;

  // OpenCL C alone:
  std::string options; ///< for clBuildProgram
  std::vector<Declaration> declarations;
  std::vector<Site> sites; ///< in the order of the text
  Location uses_double;    ///< line 0 if it does not
  /// Both are empty if the text is the same on every device. Else the first reading repeats this unit, whose
  /// `functions` also has those that only other readings have.
  std::vector<Branch> branches;
  std::vector<Unit> readings;
};

std::string write_unit(const Unit &unit, const std::vector<std::string> &blobs);

/// Parses a unit record, and checks that each position in it is in range.
Unit read_unit(const Record &record);

} // namespace oclkit::format
