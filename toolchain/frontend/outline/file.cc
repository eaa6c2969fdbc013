#include "frontend/outline/file.hpp"

#include "support/diagnostics.hpp"

namespace oclcc::outline {

std::string print(ArrayRef<Statement> statements, bool is_fixed_form, bool marks_lines) {
  std::string text;
  format::Location next;
  for (const Statement &statement : statements) {
    const auto &[file, line, column] = statement.location;
    if (marks_lines && line != 0 && (line != next.line || file != next.file)) {
      text += "# " + std::to_string(line);
      text += StringRef(file).find_first_of("\"\\\n") == StringRef::npos ? " \"" + file + "\"\n" : "\n";
      next = statement.location;
    }
    ++next.line;
    const StringRef all = StringRef(statement.text).trim(), label = label_of(all);
    if (!is_fixed_form || all.starts_with("!"))
      text += all;
    else
      text +=
          label.str() + std::string(6 - std::min<size_t>(label.size(), 5), ' ') + all.drop_front(label.size()).str();
    text += '\n';
  }
  return text;
}

std::string quoted(StringRef text) {
  std::string constant = "'";
  for (const char character : text)
    constant.append(character == '\'' ? 2 : 1, character == '\n' || character == '\\' ? '?' : character);
  return constant + "'";
}

File::File(fortran::Flang &flang, bool has_openacc, bool has_openmp, StringRef directory) : flang(flang) {
  tree = flang.read_statements();
  for (const auto &[number, text] : enumerate(to_vector(split(tree.text, '\n')))) {
    format::Location location = tree.lines[number];
    // flang takes the names in the preprocessor's marks to be relative to its file.
    StringRef name = location.file;
    location.file = flang.shown(!is_contained(tree.files, name) && name.consume_front(flang.absolute(directory) + "/")
                                    ? name.str()
                                    : location.file);
    const StringRef line = text.trim(), sentinel = line.take_front(5);
    if (line.empty() || (sentinel == "!$acc" && !has_openacc) || (sentinel == "!$omp" && !has_openmp)) continue;
    if (sentinel == "!$acc" || sentinel == "!$omp") {
      // The prescanner may keep the sentinel of a continuation line, and the zero that marks a first line in fixed
      // form.
      SmallVector<StringRef> parts;
      line.substr(5).ltrim('0').split(parts, sentinel);
      const std::string whole = (sentinel + " " + join(parts, " ")).str();
      lines.push_back({{whole, location}, 0, Directive(StringRef(whole).lower())});
    } else if (line.starts_with("!")) {
      lines.push_back({{line.str(), location}, 0, std::nullopt, true});
    } else {
      for (StringRef rest = line; !rest.empty();)
        for (const StringRef statement : split_list(rest, ';', &rest))
          if (!statement.trim().empty()) lines.push_back({{statement.trim().str(), location}, 0, std::nullopt});
    }
  }
}

bool File::has_regions(bool has_stdpar) const {
  return any_of(lines, [&](const Line &line) {
    return line.directive ? line.directive->is_acc || line.directive->has_word("target")
                          : has_stdpar && StringRef(line.text).contains("concurrent");
  });
}

bool File::may_have_procedures() const {
  return any_of(lines, [](const Line &line) {
    return any_of(std::array{"module", "pure", "elemental"},
                  [&](const char *word) { return StringRef(line.text).contains(word); });
  });
}

bool File::may_be_foreign(std::int32_t variable) const {
  const Symbol &own = symbol(variable);
  return lacks_module && own.has(Symbol::is_implicit) && !own.has(Symbol::is_dummy) && own.block < 0;
}

std::string File::stand_in_for(size_t line) const {
  if (lines[line].is_comment) return "";
  if (!lines[line].directive) return lines[line].text;
  const Directive &directive = *lines[line].directive;
  const bool declares = directive.name == "declare target" || (directive.is_acc && directive.name == "declare");
  std::vector<std::string> items;
  for (const Clause &clause : directive.clauses)
    for (const StringRef item : clause.items)
      if (declares && !item.starts_with("/") && clause.name != "device_type")
        items.push_back(fortran::declared_prefix + item.split('(').first.str() + " = 0");
      else if (!directive.is_declarative() && clause.lists_variables())
        items.emplace_back(item.starts_with("/") ? "0" : item);
  if (directive.is_declarative()) return items.empty() ? "" : "integer, parameter :: " + join(items, ", ");
  return "call oclkit_directive_" + std::to_string(line) + "(" + join(items, ", ") + ")";
}

void File::analyse() {
  std::vector<Statement> plain;
  for (size_t line = 0; line < lines.size(); ++line) plain.push_back({stand_in_for(line), {}});
  tree = flang.analyse(print(plain, flang.is_fixed_form(), false));
  std::vector<bool> is_placed(lines.size());
  for (const auto &[number, text] : enumerate(to_vector(split(tree.text, '\n'))))
    if (const std::uint32_t line = tree.lines[number].line; line != 0) {
      lines[line - 1].offset = text.data() - tree.text.data();
      is_placed[line - 1] = true;
    }
  // A line that the tree lacks stands just before the next.
  for (size_t line = lines.size(); line-- > 0;)
    if (!is_placed[line]) lines[line].offset = line + 1 < lines.size() ? lines[line + 1].offset : tree.text.size();
  find_items(tree.root);
  lacks_module = any_of(tree.errors, [&](const auto &error) {
    return error.line != 0 && StringRef(lines[error.line - 1].text).starts_with("use");
  });
}

void File::find_items(const Node &node) {
  if (node.kind != Node::statement || node.end == 0)
    return void(for_each(node.children, [&](const Node &part) { find_items(part); }));
  std::optional<Directive> &directive = lines[first_line(node)].directive;
  if (!directive || directive->is_declarative()) return;
  const Node *argument = child(node.children[0].children[0], Node::call)->children.data();
  for (Clause &clause : directive->clauses)
    for (size_t left = clause.lists_variables() ? clause.items.size() : 0; left > 0; --left) {
      const Node &item = (++argument)->children.back();
      clause.nodes.push_back(child(item, Node::literal) ? nullptr : &item);
    }
}

size_t File::line_at(std::uint32_t offset) const {
  return partition_point(lines, [&](const Line &line) { return line.offset <= offset; }) - lines.begin() - 1;
}

const Directive *File::directive_of(const Node &node) const {
  const bool is_statement =
      node.kind == Node::statement ||
      (node.kind == Node::construct && node.children.size() == 1 && node.children[0].kind == Node::statement);
  const std::optional<Directive> *found = is_statement && node.end != 0 ? &lines[first_line(node)].directive : nullptr;
  return found && *found ? &**found : nullptr;
}

std::string File::render(std::uint32_t begin, std::uint32_t end, const Replacements &replacements) const {
  std::string text;
  for (auto next = replacements.lower_bound(begin); next != replacements.end() && next->second.end <= end;
       next = replacements.lower_bound(begin)) {
    text += tree.text.substr(begin, next->first - begin) + next->second.text;
    begin = next->second.end;
  }
  return text + tree.text.substr(begin, end - begin);
}

Statement File::statement_at(size_t line, const Replacements &replacements) const {
  const Line &own = lines[line];
  if (own.is_comment) return own;
  if (line + 1 < lines.size() && lines[line + 1].offset == own.offset) return {"", own.location};
  return {render(own.offset, std::min(tree.text.find('\n', own.offset), tree.text.size()), replacements), own.location};
}

const Node *child(const Node &node, Node::Kind kind) {
  const auto found = find_if(node.children, [&](const Node &one) { return one.kind == kind; });
  return found == node.children.end() ? nullptr : &*found;
}

void walk(const Node &node, function_ref<void(const Node &)> visit) {
  visit(node);
  for (const Node &part : node.children) walk(part, visit);
}

bool contains(const Node &node, std::initializer_list<Node::Kind> kinds) {
  return is_contained(kinds, node.kind) ||
         any_of(node.children, [&](const Node &part) { return contains(part, kinds); });
}

const Node &content_of(const Node &construct) {
  const Node *node = &construct;
  while (is_contained({Node::construct, Node::statement, Node::action}, node->kind) && node->children.size() == 1)
    node = node->children.data();
  return *node;
}

SmallVector<const Node *> block_of(const Node &node) {
  SmallVector<const Node *> block;
  for (const Node &part : node.children)
    if (part.kind == Node::construct) block.push_back(&part);
  return block;
}

} // namespace oclcc::outline
