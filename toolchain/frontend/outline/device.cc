#include "frontend/outline/device.hpp"

#include "frontend/outline/layout.hpp"
#include "support/diagnostics.hpp"

namespace oclcc::outline {
namespace {

const Node *name_of(const Node &unit) {
  return unit.children[0].kind == Node::statement ? child(unit.children[0], Node::name) : nullptr;
}

/// A function's prefix may have names too.
const Node *procedure_name(const File &file, const Node &unit) {
  for (const Node &name : unit.children[0].children)
    if (name.kind == Node::name && file.symbol(name).kind != Symbol::type_name) return &name;
  return name_of(unit);
}

const Unit &outermost_of(const Unit &unit) { return unit.host ? outermost_of(*unit.host) : unit; }

} // namespace

DeviceFile::DeviceFile(const File &file, HostFile &host, bool keeps_pure) : file_(file) {
  find_procedures(host, keeps_pure);
  for (const Unit &unit : host.units) {
    if (unit.host) continue;
    const Node &node = *unit.node, *procedures = child(node, Node::module_part);
    if (unit.is_module()) {
      add_line(file.first_line(node), Piece::none);
      add_declarations(node);
      pieces_.emplace_back().statements.add("contains");
      for (const Node &procedure : procedures ? ArrayRef(procedures->children).drop_front() : ArrayRef<Node>())
        if (child(procedure, Node::specification_part)) add_procedure(procedure);
      walk(*child(node, Node::specification_part), [&](const Node &name) {
        const Symbol &symbol = file.symbol(name);
        has_code_ |= symbol.kind == Symbol::constant && symbol.position >= 0 && !is_number(symbol);
      });
    } else if (node.kind != Node::main_program && wanted_.contains(file.text_of(*procedure_name(file, node)))) {
      add_procedure(node);
    }
    for (const Kernel &kernel : host.kernels)
      if (&outermost_of(*kernel.unit) == &unit) add_kernel(kernel);
    if (unit.is_module()) add_line(file.last_line(node), Piece::none);
  }
}

void DeviceFile::find_procedures(HostFile &host, bool keeps_pure) {
  const std::function<void(const Symbol &)> want = [&](const Symbol &symbol) {
    if (symbol.kind != Symbol::procedure || (!wanted_.insert(symbol.name).second && !symbol.has(Symbol::is_generic)))
      return;
    for (const std::int32_t specific : symbol.has(Symbol::is_generic) ? symbol.members : std::vector<std::int32_t>())
      if (!file_.symbol(specific).has(Symbol::is_generic)) want(file_.symbol(specific));
  };
  const auto want_callees = [&](const Node &code) { walk(code, [&](const Node &name) { want(file_.symbol(name)); }); };
  for (const Kernel &kernel : host.kernels) {
    for (const Node *code : kernel.called) want_callees(*code);
    for (const StringRef word : kernel.reduction_words.keys()) wanted_.insert(word);
  }
  SmallVector<const Unit *> procedures;
  for (const Unit &unit : host.units)
    if (!unit.is_module() && unit.node->kind != Node::main_program && (!unit.host || unit.host->is_module()))
      procedures.push_back(&unit);
  for (const Line &line : file_.lines) {
    if (!line.directive || (line.directive->name != "routine" && line.directive->name != "declare target")) continue;
    const auto around = find_if(procedures, [&](const Unit *unit) { return is_within(line.offset, *unit->node); });
    bool names_any = false;
    for (const Clause &clause : line.directive->clauses)
      for (const std::string &item :
           is_contained({"", "to", "enter"}, StringRef(clause.name)) ? clause.items : std::vector<std::string>())
        names_any = true, wanted_.insert(item);
    if (!names_any && around != procedures.end())
      wanted_.insert(file_.text_of(*procedure_name(file_, *(*around)->node)));
  }
  for (const Unit *unit : procedures)
    if (const Symbol &symbol = file_.symbol(*procedure_name(file_, *unit->node));
        keeps_pure && symbol.has(Symbol::is_pure))
      want(symbol);
  SmallPtrSet<const Unit *, 16> done;
  for (size_t known = SIZE_MAX; std::exchange(known, done.size()) != done.size();)
    for (const Unit *unit : procedures) {
      if (!wanted_.contains(file_.text_of(*procedure_name(file_, *unit->node))) || !done.insert(unit).second) continue;
      want_callees(*unit->node);
      for (const Unit &part : host.units)
        if (&part == unit || part.host == unit)
          for (const Use &use :
               uses_in(file_, {child(*part.node, Node::specification_part), child(*part.node, Node::execution_part)}))
            if (const Symbol &symbol = file_.symbol(use.root());
                symbol.kind == Symbol::variable && (symbol.has(Symbol::in_module) || symbol.block >= 0))
              host.add_getter(part, *use.parts[0].name);
    }
}

void DeviceFile::add_line(size_t line, Piece::Remedy remedy, const Node *statement) {
  Piece &piece = pieces_.emplace_back();
  piece.remedy = remedy;
  const std::optional<Directive> &directive = file_.lines[line].directive;
  piece.statements.push_back(directive && !directive->is_declarative() ? Statement(file_.lines[line])
                                                                       : file_.statement_at(line));
  if (file_.lines[line].is_comment) piece.statements.clear();
  for (const Node::Kind kind : {Node::entity, Node::access_item, Node::only_item})
    if (const Node *item = statement ? child(*statement, kind) : nullptr; item && item->end != 0) {
      // An operator's range leaves out the word before it.
      const StringRef before = StringRef(piece.statements[0].text).take_front(item->begin - file_.lines[line].offset);
      if (!before.rtrim().ends_with("(")) piece.list_start = before.size();
    }
  if (const Node *use = statement ? child(*statement, Node::use) : nullptr; use && child(*use, Node::only_item))
    piece.list_start = piece.statements[0].text.find(':', piece.statements[0].text.find("only")) + 1;
}

void DeviceFile::add_lines(const Node &node, Piece::Remedy remedy) {
  for (size_t line = file_.first_line(node); node.end != 0 && line <= file_.last_line(node); ++line)
    add_line(line, remedy);
}

void DeviceFile::add_code(const Code &code, Piece::Remedy remedy) {
  for (const Statement &statement : code) pieces_.push_back({{{statement}, {}}, remedy});
}

void DeviceFile::group(size_t first, Piece::Remedy remedy) {
  for (Piece &piece : drop_begin(pieces_, first))
    if (piece.remedy == remedy && piece.last == 0) piece.first = first, piece.last = pieces_.size();
}

void DeviceFile::add_declaration(const Node &node) {
  const size_t first = pieces_.size();
  if (node.end == 0) return;
  if (node.kind == Node::statement)
    return add_line(file_.first_line(node), child(node, Node::components) ? Piece::replace_component : Piece::drop,
                    &node);
  if (node.kind != Node::type_definition && node.kind != Node::interface_block) {
    add_lines(node, Piece::drop_group);
  } else {
    for (const Node &part : node.children)
      &part == &node.children.front() || &part == &node.children.back() ? add_lines(part, Piece::drop_group)
                                                                        : add_declaration(part);
  }
  group(first, Piece::drop_group);
}

void DeviceFile::add_declarations(const Node &unit) {
  for (const Node &part : child(unit, Node::specification_part)->children) add_declaration(part);
}

void DeviceFile::add_procedure(const Node &node) {
  const size_t first = pieces_.size();
  const Node &statements = *child(node, Node::execution_part), *inner = child(node, Node::internal_part);
  bool is_kept = wanted_.contains(file_.text_of(*procedure_name(file_, node)));
  // A name that nothing declares or sets may be from a module that flang could not read.
  const Symbols written = is_kept && file_.lacks_module ? written_in(file_, &node) : Symbols();
  for (const Use &use : is_kept &&file_.lacks_module ? uses_in(file_, &statements) : std::vector<Use>())
    is_kept &= !file_.may_be_foreign(use.root()) || written.count(use.root()) != 0;
  has_code_ |= is_kept;
  add_line(file_.first_line(node), Piece::drop_group);
  add_declarations(node);
  const size_t body = pieces_.size();
  pieces_.emplace_back().remedy = Piece::drop_group;
  if (is_kept) {
    add_lines(statements, Piece::make_stub);
    if (inner) add_lines(*inner, Piece::make_stub);
    // Without one of its declarations, it might mean something else.
    for (Piece &piece : drop_begin(pieces_, first + 1))
      if (piece.remedy == Piece::make_stub ||
          (!piece.statements.empty() && !StringRef(piece.statements[0].text).ltrim().starts_with("use")))
        piece.body = {body, pieces_.size()};
  } else {
    pieces_[body].statements.add("error stop " + quoted(stub_message));
  }
  add_line(file_.last_line(node), Piece::drop_group);
  group(first, Piece::drop_group);
}

void DeviceFile::add_kernel(const Kernel &kernel) {
  has_code_ = true;
  add_code({{kernel.heading}, {}}, Piece::none);
  add_code(kernel.type_imports, Piece::none);
  for (const Node *statement : kernel.imports) add_declaration(*statement);
  for (size_t next = 0, definition = 0; next <= kernel.constants_and_types.size(); ++next) {
    for (; definition < kernel.definitions.size() && kernel.definition_places[definition] == next; ++definition)
      add_declaration(*kernel.definitions[definition]);
    if (next < kernel.constants_and_types.size()) add_code({{kernel.constants_and_types[next]}, {}}, Piece::none);
  }
  add_code(kernel.rest, Piece::none);
}

/// Returns whether it has changed anything.
bool DeviceFile::mend(size_t position, size_t part) {
  Piece &piece = pieces_[position];
  if (part >= piece.statements.size()) return true;
  if (const auto [body, end] = std::exchange(piece.body, {}); end != 0) {
    for (Piece &gone : MutableArrayRef(pieces_).slice(body, end - body)) gone.statements.clear();
    pieces_[body].statements.add("error stop " + quoted(stub_message));
    if (position >= body) return true;
  }
  Statement &statement = piece.statements[part];
  if (piece.remedy == Piece::drop_group) {
    for (Piece &gone : MutableArrayRef(pieces_).slice(piece.first, piece.last - piece.first))
      gone.statements.clear(), gone.body = {};
  } else if (piece.remedy == Piece::replace_component) {
    statement.text = "integer :: " + (unknown_component + std::to_string(position));
  } else if (const size_t start = std::exchange(piece.list_start, 0); start != 0) {
    const Statement whole = statement;
    piece.statements.clear();
    piece.is_new = true;
    for (const StringRef item : split_list(StringRef(whole.text).drop_front(start)))
      piece.statements.push_back({whole.text.substr(0, start) + item.str(), whole.location});
  } else if (piece.remedy == Piece::drop && !piece.is_new) {
    statement.text.clear();
  }
  return piece.remedy != Piece::none;
}

bool DeviceFile::prune() {
  constexpr int most_rounds = 100;
  for (int round = 0; round < most_rounds; ++round) {
    std::vector<Statement> all;
    std::vector<std::pair<size_t, size_t>> places;
    for (const auto &[position, piece] : enumerate(pieces_)) {
      piece.is_new = false;
      for (const auto &[part, statement] : enumerate(piece.statements))
        all.push_back(statement), places.emplace_back(position, part);
    }
    if (all.empty()) return true;
    const fortran::Tree tree = file_.flang.analyse(print(all, file_.flang.is_fixed_form(), false));
    if (tree.errors.empty()) return true;
    bool has_changed = false;
    for (const auto &[line, text] : tree.errors)
      if (line != 0 && line <= places.size()) has_changed |= mend(places[line - 1].first, places[line - 1].second);
    if (has_changed) continue;
    for (const auto &[line, text] : tree.errors)
      errors.add(line != 0 && line <= all.size() ? all[line - 1].location : format::Location(),
                 "for the device: " + text);
    break;
  }
  return false;
}

std::string DeviceFile::text() const {
  std::vector<Statement> all;
  for (const Piece &piece : pieces_) append_range(all, piece.statements);
  for (Statement &statement : all) statement.location.file = file_.flang.absolute(statement.location.file);
  return print(all, file_.flang.is_fixed_form(), true);
}

} // namespace oclcc::outline
