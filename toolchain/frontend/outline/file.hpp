// A Fortran file with one statement on each line, flang's tree of it, and the means to write it out again with changes.
#pragma once

#include "frontend/fortran/flang.hpp"
#include "frontend/outline/directive.hpp"

namespace oclcc::outline {

/// What takes the place of the text from an offset up to `end`.
struct Replacement {
  std::uint32_t end;
  std::string text;
};
using Replacements = std::map<std::uint32_t, Replacement>;

struct Statement {
  std::string text;
  format::Location location;
};

/// Statements that are being written.
struct Code : std::vector<Statement> {
  format::Location here;

  void add(const Twine &text) { push_back({text.str(), here}); }
  void append(const Code &more) { insert(end(), more.begin(), more.end()); }
};

/// With `marks_lines`, a compiler takes each statement to be at its location. Otherwise each has one line.
std::string print(ArrayRef<Statement> statements, bool is_fixed_form, bool marks_lines);
/// A character constant.
std::string quoted(StringRef text);
/// The label that a statement starts with; empty if it has none.
inline StringRef label_of(StringRef statement) { return statement.ltrim().take_while(isDigit); }

struct Line : Statement {
  std::uint32_t offset = 0;           ///< in the tree's text
  std::optional<Directive> directive; ///< if it is one. The tree then has a call in its place, unless it is declarative
  bool is_comment = false;            ///< such as `!dir$`
};

class File {
public:
  /// Keeps only the directives of the families that are switched on. `directory` is that of the file which flang reads.
  File(fortran::Flang &flang, bool has_openacc, bool has_openmp, StringRef directory);

  /// These two go by its words alone. If neither holds, there is no need to analyse it.
  bool has_regions(bool has_stdpar) const;
  bool may_have_procedures() const;
  /// Has flang read it. Mistakes that are left in `tree.errors` may just be names from modules that only gfortran has.
  void analyse();

  size_t line_at(std::uint32_t offset) const;
  size_t first_line(const Node &node) const { return line_at(node.begin); }
  size_t last_line(const Node &node) const { return line_at(node.end - 1); }
  format::Location location_of(const Node &node) const { return lines[first_line(node)].location; }
  /// Null unless the node is a directive.
  const Directive *directive_of(const Node &node) const;
  const Symbol &symbol(std::int32_t number) const { return number < 0 ? nothing_ : tree.symbols[number]; }
  const Symbol &symbol(const Node &name) const { return symbol(name.symbol); }

  /// Whether it has an implicit type, and may really be from a module that flang could not read.
  bool may_be_foreign(std::int32_t variable) const;

  StringRef text_of(const Node &node) const { return StringRef(tree.text).slice(node.begin, node.end); }
  std::string render(std::uint32_t begin, std::uint32_t end, const Replacements &replacements) const;
  std::string render(const Node &node, const Replacements &replacements = {}) const {
    return render(node.begin, node.end, replacements);
  }
  /// The statement of a line that is no directive.
  Statement statement_at(size_t line, const Replacements &replacements = {}) const;

  fortran::Flang &flang;
  std::vector<Line> lines;
  fortran::Tree tree;
  bool lacks_module = false;

private:
  std::string stand_in_for(size_t line) const;
  void find_items(const Node &node);

  Symbol nothing_;
};

/// The first child of a kind; or null.
const Node *child(const Node &node, Node::Kind kind);
/// Calls `visit` for a node and all below it.
void walk(const Node &node, function_ref<void(const Node &)> visit);
bool contains(const Node &node, std::initializer_list<Node::Kind> kinds);
/// What a construct is, or what the statement does that it is.
const Node &content_of(const Node &construct);
/// The constructs among its children.
SmallVector<const Node *> block_of(const Node &node);
inline bool is_within(std::int64_t position, const Node &node) { return node.begin <= position && position < node.end; }

} // namespace oclcc::outline
