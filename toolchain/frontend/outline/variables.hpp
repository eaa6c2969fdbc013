// The variables of one launch: which they are, what the kernel calls them, and how each gets there.
#pragma once

#include "frontend/directives/capture.hpp"
#include "frontend/outline/region.hpp"

namespace oclcc::outline {

/// A variable, or a part of one, as the host's code names it.
struct Object {
  std::string text;
  const Symbol *root, *symbol; ///< of its first and its last name
  unsigned rank;
  /// What must hold, in this order, before the host may touch it.
  std::vector<std::string> conditions;

  static Object of(const File &file, ArrayRef<Part> parts);
  static Object of(const Symbol &variable, const std::string &text);
  /// Adds the statements that give it to the runtime. `use` is an expression for a format::offload::Use.
  void pass(const File &file, const Twine &use, Code &code) const;
  /// The Use bits that hold wherever it is passed.
  std::int32_t own_use() const;
};

struct Variable : Object {
  enum class Result : std::uint8_t { none, if_last, if_changed };

  std::int32_t root_number;
  std::string name{}, spelling{}; ///< in the kernel, and in the source
  bool is_read = false, is_written = false, is_counter = false;
  std::int32_t use = 0;           ///< 0 if the host does not pass it
  bool is_local = false;          ///< each iteration has its own. What is passed then has another name
  bool is_allocated_here = false; ///< it is private, and the launch may allocate it
  Result result = Result::none;
  std::string reduction{};

  bool is_path() const { return root != symbol; }
  /// Whether the kernel takes its data, and not just its shape.
  bool has_data() const;
  directives::Capture capture(const File &file) const;
};

struct Variables {
  Variables(const File &file, const Region &region, const Phase &phase);

  std::vector<Variable> list;
  Replacements replacements;
  /// The internal procedures and statement functions that the launch calls.
  Nodes procedures;
  std::string why_serial;
};

/// What the host calls its copy of a scalar that a region's launches carry from one to the next.
inline std::string carried_name(std::int32_t variable) { return "oclkit_carried_" + std::to_string(variable); }
/// Whether such a scalar has that copy.
bool has_own_copy(const File &file, const Region &region, std::int32_t variable);

/// Stops the program if an assignment of `value` to all of `name` would have to allocate it.
void check_allocation(const Twine &is_missing, StringRef name, StringRef value, StringRef spelling, Code &code);

/// "real(8)". For a derived type, `derived` is its name.
std::string type_of(const Symbol &variable, StringRef derived = "");

} // namespace oclcc::outline
