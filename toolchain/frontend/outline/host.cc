#include "frontend/outline/host.hpp"

#include "format/fortran_offload.hpp"
#include "frontend/outline/constructs.hpp"
#include "frontend/outline/layout.hpp"
#include "support/diagnostics.hpp"

#include <llvm/ADT/SetOperations.h>

namespace oclcc::outline {
namespace {

using namespace format::offload;

constexpr const char *exit_label = "99871";

bool is_unit(const Node &node) {
  return is_contained(
      {Node::main_program, Node::subroutine, Node::function, Node::separate_procedure, Node::module, Node::submodule},
      node.kind);
}

Code code_at(const format::Location &location) {
  Code code;
  code.here = location;
  return code;
}

void add_call(const Twine &call, Code &code) {
  open_block(code);
  code.add("call " + call);
  code.add("end block");
}

/// The scalars in a directive's data clauses.
Symbols mapped_by(const Directive &directive) {
  Symbols mapped;
  for (const Clause &clause : directive.clauses)
    for (const Node *item : use_of(directive, clause, {}) ? clause.nodes : std::vector<const Node *>())
      if (const SmallVector<Part> parts = item ? parts_of(*item) : SmallVector<Part>(); parts.size() == 1)
        mapped.insert(parts[0].name->symbol);
  return mapped;
}

/// The host's tasks know nothing of our regions, which run in the order in which they are met.
void wait_for_tasks(const Directive &directive, Code &code) {
  std::string clauses;
  for (const Clause &clause : directive.clauses)
    if (clause.name == "depend") clauses += " depend(" + clause.modifier + ":" + join(clause.items, ",") + ")";
  if (!clauses.empty()) code.add("!$omp taskwait" + clauses);
}

} // namespace

HostFile::HostFile(const File &file, bool has_stdpar, std::uint64_t seed)
    : file_(file), has_stdpar_(has_stdpar), seed_(seed) {
  for (const Node &node : file.tree.root.children)
    if (is_unit(node)) visit_unit(node, nullptr);
  for (const auto &[number, line] : enumerate(file.lines)) {
    if (!line.directive || !line.directive->is_declarative()) continue;
    if (line.directive->has("unified_shared_memory") ||
        (line.directive->name == "requires" && !line.directive->unknown_clause.empty()))
      fail(line.location, in_quotes(line.text) + " is not supported in Fortran");
    if (line.directive->is_acc || line.directive->name == "declare target") replaced_[number] = {number, {}};
  }
}

void HostFile::visit_unit(const Node &node, const Unit *host) {
  Unit &unit = units.emplace_back(Unit{&node, host, {}});
  const Node *statements = child(node, Node::execution_part),
             *inner = child(node, unit.is_module() ? Node::module_part : Node::internal_part);
  if (statements) {
    unit.has_jumps = contains(*statements, {Node::go_to});
    unit.exposed = Flow(file_, statements, true).read_before_set;
    for (const Node &procedure : inner ? ArrayRef(inner->children) : ArrayRef<Node>())
      set_union(unit.exposed, Flow(file_, &procedure, true).read_before_set);
    visit_block(*statements, unit);
    if (!mapped_.empty()) fail(file_.location_of(node), "a 'data' construct in here has no end");
    declare(unit);
  }
  for (const Node &procedure : inner ? ArrayRef(inner->children) : ArrayRef<Node>())
    if (is_unit(procedure)) visit_unit(procedure, &unit);
}

/// A procedure's `declare` is a `data` construct around its statements.
void HostFile::declare(const Unit &unit) {
  const Node &statements = *child(*unit.node, Node::execution_part);
  if (statements.end == 0) return;
  Code entry;
  for (size_t line = file_.first_line(*unit.node); line < file_.first_line(statements); ++line) {
    const std::optional<Directive> &directive = file_.lines[line].directive;
    entry.here = file_.lines[line].location;
    if (directive && directive->is_acc && directive->name == "declare") pass_clauses(*directive, unit, entry);
  }
  if (entry.empty()) return;
  Code &start = inserted_[file_.first_line(statements)] = code_at(entry[0].location);
  open_block(start);
  start_construct(nullptr, start);
  start.append(entry);
  for (const char *statement : {"call oclkit_enter()", "end block"}) start.add(statement);
  const size_t end = file_.last_line(statements) + 1;
  if (!label_of(file_.lines[end].text).empty())
    fail(file_.lines[end].location, "a procedure with 'declare' cannot have a label here");
  Code &finish = inserted_[end] = code_at(file_.lines[end].location);
  if (contains(statements, {Node::return_statement})) finish.add(exit_label + Twine(" continue"));
  add_call("oclkit_leave(.true._4)", finish);
  walk(statements, [&](const Node &statement) {
    if (statement.kind != Node::statement || !contains(statement, {Node::return_statement})) return;
    const size_t line = file_.first_line(statement);
    StringRef text = file_.lines[line].text;
    if (!text.consume_back("return"))
      fail(file_.lines[line].location, "a procedure with 'declare' cannot have an alternate return");
    (replaced_[line] = {line, code_at(file_.lines[line].location)}).code.add(text + "goto " + exit_label);
  });
}

void HostFile::visit_block(const Node &node, const Unit &unit) {
  const Nodes block = block_of(node);
  for (ArrayRef<const Node *> rest = block; !rest.empty();) {
    const Node &content = content_of(*rest[0]);
    size_t taken = 1;
    if (const Directive *directive = file_.directive_of(*rest[0]))
      taken = directive->computes() ? take_region(directive, rest, unit) : take_directive(*directive, rest, unit);
    else if (has_stdpar_ && content.kind == Node::do_construct && concurrent_of(content))
      take_region(nullptr, rest, unit);
    else
      visit_block(*rest[0], unit);
    rest = rest.drop_front(taken);
  }
  for (const Node &part : node.children)
    if (part.kind != Node::construct && part.kind != Node::statement) visit_block(part, unit);
}

void HostFile::pass_clauses(const Directive &directive, const Unit &unit, Code &code) {
  for (const Clause &clause : directive.clauses) {
    const std::optional<std::int32_t> use = use_of(directive, clause, code.here);
    for (const auto &[position, item] : enumerate(use ? ArrayRef(clause.items) : ArrayRef<std::string>())) {
      const Symbol *named = nullptr;
      const StringRef name = StringRef(item).trim('/').split('(').first;
      const bool is_block = item[0] == '/';
      if (is_block || directive.is_declarative())
        for (const Unit *around = &unit; around && !named; around = around->host)
          walk(*around->node, [&](const Node &part) {
            const Symbol &symbol = file_.symbol(part);
            if (!named && symbol.name == name && symbol.kind == (is_block ? Symbol::common_block : Symbol::variable))
              named = &symbol;
          });
      if (is_block && !named) fail(code.here, "there is no common block " + in_quotes(item) + " here");
      if (is_block) {
        code.add("call " + getter_of_block(*named) + "(" + Twine(*use) + "_4)");
      } else if (!directive.is_declarative()) {
        const Object object = object_of(file_, *clause.nodes[position]);
        object.pass(file_,
                    Twine(*use | (StringRef(item).contains('(') ? object.own_use() & ~use_declared : object.own_use())),
                    code);
      } else if (named && (Object::of(*named, item).own_use() & use_declared) == 0) {
        Object::of(*named, item).pass(file_, Twine(*use | Object::of(*named, item).own_use()), code);
      }
    }
  }
}

size_t HostFile::take_directive(const Directive &directive, ArrayRef<const Node *> statements, const Unit &unit) {
  const size_t line = file_.first_line(*statements[0]);
  Code code = code_at(file_.lines[line].location);
  if (directive.name == "taskwait" && !kernels.empty()) {
    code.add(directive.text);
    add_call("oclkit_wait()", code);
  } else if (!directive.is_acc && !directive.has_word("target")) {
    return 1;
  } else if (directive.name.empty() || !directive.unknown_clause.empty()) {
    fail(code.here,
         in_quotes(directive.name.empty() ? directive.text : directive.unknown_clause) + " is not supported");
  } else if (directive.is_end && (directive.has_word("data") || directive.name == "host_data")) {
    if (mapped_.empty()) fail(code.here, in_quotes(directive.text) + " ends nothing");
    for (int blocks = opens_block_.back() ? 2 : 0; blocks > 0; --blocks) code.add("end block");
    if (directive.has_word("data")) add_call("oclkit_leave(.true._4)", code);
    mapped_.pop_back(), opens_block_.pop_back();
  } else if (directive.has_word("data") || directive.has_word("update") || directive.name == "host_data") {
    const bool has_extent =
        directive.name == "data" || directive.name == "target data" || directive.name == "host_data";
    const Move move = directive.has_word("update")  ? Move::update
                      : directive.has_word("enter") ? (directive.is_acc ? Move::enter_counted : Move::enter)
                                                    : (directive.is_acc ? Move::leave_counted : Move::leave);
    wait_for_tasks(directive, code);
    if (directive.name != "host_data") {
      open_block(code);
      start_construct(&directive, code);
      code.add("if (oclkit_runs) then");
      pass_clauses(directive, unit, code);
      code.add("end if");
      code.add(has_extent ? "call oclkit_enter()"
                          : "call oclkit_move(" + std::to_string(static_cast<int>(move)) + "_4)");
      code.add("end block");
    }
    if (has_extent)
      mapped_.push_back(mapped_by(directive)), opens_block_.push_back(use_device_addresses(file_, directive, code));
  } else if (directive.name == "wait" && !directive.has("async")) {
    add_call("oclkit_wait()", code);
  } else if ((directive.name == "set" || directive.name == "init") && directive.has("device_num")) {
    open_block(code);
    code.add("oclkit_numbers(1) = " + directive.value("device_num", ""));
    code.add("if (" + directive.value("if", ".true.") + ") call oclkit_choose(oclkit_numbers(1))");
    code.add("end block");
  }
  replaced_[line] = {line, code};
  return 1;
}

size_t HostFile::take_region(const Directive *directive, ArrayRef<const Node *> statements, const Unit &unit) {
  Region region{unit, directive, file_.location_of(*statements[0]), {}, {}};
  const auto ends_it = [&](const Node *node) {
    const Directive *other = file_.directive_of(*node);
    return other && other->is_end &&
           (other->name == directive->name || (directive->is_acc && other->name + " loop" == directive->name));
  };
  size_t taken = 1;
  if (!directive) {
    region.statements = {statements[0]};
  } else if (directive->is_for_loop()) {
    if (statements.size() < 2) fail(region.location, in_quotes(directive->text) + " must be followed by a 'do' loop");
    region.statements = {statements[1]};
    taken = statements.size() > 2 && ends_it(statements[2]) ? 3 : 2;
  } else {
    taken = find_if(statements, ends_it) - statements.begin() + 1;
    if (taken > statements.size()) fail(region.location, in_quotes(directive->text) + " has no end in its block");
    append_range(region.statements, statements.slice(1, taken - 2));
  }
  for (const Symbols &mapped : mapped_) set_union(region.mapped, mapped);
  if (directive) set_union(region.mapped, mapped_by(*directive));
  plan(file_, region);

  const Directive *end = file_.directive_of(*statements[taken - 1]);
  const size_t first = file_.first_line(*statements[0]);
  Code code = code_at(region.location);
  if (const StringRef label = directive ? "" : label_of(file_.lines[first].text); !label.empty())
    code.add(label + " continue");
  write_region(region,
               directive && (directive->has("async") || directive->has("nowait") || (end && end->has("nowait"))), code);
  replaced_[first] = {file_.last_line(*statements[taken - 1]), code};
  return taken;
}

void HostFile::write_region(const Region &region, bool is_queued, Code &code) {
  const size_t first_kernel = kernels.size();
  Code launches = code_at(code.here), copies = launches;
  write_phases(region, region.phases, launches);
  for (const std::int32_t variable : region.carried)
    if (has_own_copy(file_, region, variable))
      copies.add(type_of(file_.symbol(variable)) + ", target :: " + carried_name(variable));
  // In a `block`, gfortran takes a name that only has a type for a variable's.
  Symbols functions;
  for (const Node *statement : region.statements)
    walk(*statement, [&](const Node &name) {
      const Symbol &symbol = file_.symbol(name);
      if (symbol.has(Symbol::is_external) && !symbol.has(Symbol::is_dummy | Symbol::is_pointer) &&
          !symbol.category.empty() && symbol.category != "type" && functions.insert(name.symbol).second)
        copies.add(type_of(symbol) + ", external :: " + file_.text_of(name));
    });
  if (region.directive) wait_for_tasks(*region.directive, code);
  open_block(code, copies);
  start_construct(region.directive, code);
  code.add("if (oclkit_runs) then");
  if (region.directive) pass_clauses(*region.directive, region.unit, code);

  // What several launches use stays on the device between them.
  MapVector<std::string, Variable, std::map<std::string, unsigned>> shared, own;
  for (const Kernel &kernel : drop_begin(kernels, first_kernel))
    for (const Variable &variable : kernel.variables) {
      const bool is_shared = (variable.use & use_implicit) != 0 && !StringRef(variable.text).contains('(');
      if (is_shared && kernels.size() - first_kernel + !region.has_one_launch() > 1)
        shared.insert({variable.text, variable}).first->second.use |= variable.use;
      if (variable.is_written && !variable.is_counter && !variable.is_path() && is_plain(file_, *variable.symbol) &&
          (variable.use & copy_from) == 0 && region.unit.is_exposed(file_, variable.root_number))
        own.insert({variable.text, variable});
    }
  for (const auto &[text, variable] : shared) {
    if (text == carried_name(variable.root_number)) code.add(text + " = " + variable.spelling);
    variable.pass(file_, Twine(variable.use & ~by_address), code);
  }
  code.add("call oclkit_enter()");
  for (const auto &[position, names] : enumerate(
           std::array<std::array<const char *, 2>, 2>{{{"num_teams", "num_teams"}, {"thread_limit", "num_threads"}}})) {
    std::string value = "0";
    const auto note = [&, names = names](const Directive *directive) {
      if (directive && !directive->is_acc) value = directive->value(names[1], directive->value(names[0], value));
    };
    note(region.directive);
    for (const Node *statement : region.statements) note(file_.directive_of(*statement));
    code.add("oclkit_numbers(" + Twine(position + 2) + ") = " + value);
  }
  code.append(launches);
  code.add("else");
  for (const auto &[text, variable] : own)
    variable.pass(file_, Twine(use_on_host | (variable.own_use() & use_assumed_size)), code);
  write_original(region, code);
  code.add("end if");
  code.add(Twine("call oclkit_leave(") + (is_queued ? ".false._4)" : ".true._4)"));
  code.add("end block");
}

/// An assignment to all of an allocatable would give it the shape of the value.
void HostFile::check_shapes(const Node &assignment, Code &code) const {
  const SmallVector<Part> target =
      assignment.kind == Node::assignment ? parts_of(assignment.children[0]) : SmallVector<Part>();
  if (target.empty() || !target.back().subscripts.empty() ||
      !file_.symbol(*target.back().name).has(Symbol::is_allocatable) || assignment.children[0].rank == 0 ||
      assignment.children[1].rank == 0)
    return;
  const std::string name = Object::of(file_, target).text;
  check_allocation(".not. allocated(" + name + ")", name, file_.text_of(assignment.children[1]), name, code);
}

/// Opens a block with the values that the device has for what a loop's or an `if`'s statement reads.
Replacements HostFile::fetch_values(const Region &region, const Node &statement, Code &code) const {
  Replacements fetched;
  Code fetching = code_at(code.here);
  code.add("block");
  for (const Use &use : uses_in(file_, &statement)) {
    Object object = Object::of(file_, use.parts);
    if (!use.reads || !is_number(*object.symbol) || (use.parts.size() == 1 && !region.copies_scalars())) continue;
    const std::uint32_t begin = use.parts[0].name->begin, end = use.parts.back().name->end;
    const std::string name = "oclkit_known_" + std::to_string(begin);
    object.text = file_.render(begin, end, fetched);
    code.add(type_of(*object.symbol) + " :: " + name);
    object.pass(file_, Twine(by_present_value), fetching);
    fetching.add("call oclkit_fetch(" + name + ")");
    fetched[begin] = {end, name};
  }
  code.append(fetching);
  return fetched;
}

void HostFile::write_phases(const Region &region, ArrayRef<Phase> phases, Code &code) {
  for (const Phase &phase : phases) {
    code.here = phase.location;
    if (phase.kind == Phase::host_loop) {
      const Loop loop = loops_of(*phase.innermost)[0];
      const Replacements known = fetch_values(region, phase.innermost->children[0], code);
      code.add("do " + file_.text_of(*loop.counter) + " = " + file_.render(*loop.first, known) + ", " +
               file_.render(*loop.last, known) + ", " + (loop.step ? file_.render(*loop.step, known) : "1"));
    } else if (phase.kind == Phase::host_if) {
      const Replacements known = fetch_values(region, phase.innermost->children[0], code);
      code.add("if (" + file_.render(*child(phase.innermost->children[0], Node::expression), known) + ") then");
    } else {
      if (phase.kind == Phase::array_statement) check_shapes(content_of(*phase.body[0]), code);
      const bool reduces = phase.kind == Phase::array_statement && !phase.sharing.reductions.empty();
      for (const bool starts : reduces ? SmallVector<bool>{true, false} : SmallVector<bool>{false}) {
        const Kernel &kernel = kernels.emplace_back(file_, region, phase, seed_ + kernels.size(), starts);
        for (const Variable &variable : kernel.variables)
          if (variable.use != 0) variable.pass(file_, Twine(variable.use), code);
        code.add("call oclkit_run(" + Twine(kernel.id) + "_8, oclkit_numbers(2), oclkit_numbers(3))");
      }
      continue;
    }
    write_phases(region, phase.inner, code);
    if (!phase.otherwise.empty()) code.add("else");
    write_phases(region, phase.otherwise, code);
    code.add(phase.kind == Phase::host_loop ? "end do" : "end if");
    code.add("end block");
  }
}

/// gfortran 12 knows neither the type nor the locality that a `do concurrent` may have.
void HostFile::write_original(const Region &region, Code &code) const {
  if (region.statements.empty()) return;
  Replacements plain;
  std::map<size_t, std::string> before;
  std::multiset<size_t> ends;
  for (const Node *statement : region.statements)
    walk(*statement, [&](const Node &loop) {
      const Node *concurrent = loop.kind == Node::do_construct ? concurrent_of(loop) : nullptr;
      if (!concurrent) return;
      const StringRef all = file_.tree.text, line = all.slice(loop.children[0].begin, loop.children[0].end);
      StringRef header = line.split("concurrent").second.ltrim().drop_front(), rest;
      split_list(header, ',', &rest);
      const auto offset = [&](StringRef part) { return static_cast<std::uint32_t>(part.data() - all.data()); };
      if (!rest.trim().empty()) plain[offset(rest)] = {loop.children[0].end, ""};
      const std::vector<Loop> loops = loops_of(loop);
      if (offset(header.ltrim()) == loops[0].counter->begin) return;
      plain[offset(header)] = {loops[0].counter->begin, ""};
      const auto names = map_range(loops, [&](const Loop &one) { return file_.text_of(*one.counter); });
      before[file_.first_line(loop)] = type_of(file_.symbol(*loops[0].counter)) + " :: " + join(names, ", ");
      ends.insert(file_.last_line(loop));
    });
  const size_t first = file_.first_line(*region.statements[0]);
  for (size_t line = first; line <= file_.last_line(*region.statements.back()); ++line) {
    if (before.count(line) != 0) code.add("block"), code.add(before[line]);
    if (!file_.lines[line].directive) code.push_back(file_.statement_at(line, plain));
    if (line == first && !region.directive)
      code.back().text = StringRef(code.back().text).ltrim().drop_while(isDigit).str();
    for (size_t left = ends.count(line); left > 0; --left) code.add("end block");
  }
}

std::string HostFile::getter_of_block(const Symbol &block) {
  const auto [known, is_new] =
      getters_.try_emplace(block.linker_name, "oclkit_get_" + utohexstr(seed_ + getters_.size(), true));
  if (!is_new) return known->second;
  Code &code = inserted_[file_.lines.size()];
  code.add("subroutine " + known->second + "(oclkit_use)");
  code.add("use oclkit_directives");
  code.add("integer(4) :: oclkit_use");
  code.add("integer(1) :: bytes(" + Twine(block.size) + ")");
  code.add("common /" + block.name + "/ bytes");
  code.add("call oclkit_pass(oclkit_use, " + quoted(";/" + block.name + "/;") + " // oclkit_end, bytes)");
  code.add("end subroutine");
  variables.push_back(
      {block.linker_name, known->second + "_", {"/" + block.name + "/", directives::Capture::address, 1, 1}});
  return known->second;
}

void HostFile::add_getter(const Unit &unit, const Node &name) {
  const Symbol &symbol = file_.symbol(name);
  if (symbol.block >= 0) return void(getter_of_block(file_.symbol(symbol.block)));
  const std::optional<std::int64_t> size = element_size(file_, symbol);
  const std::string getter = "oclkit_get_" + utohexstr(seed_ + getters_.size(), true);
  if (!size || symbol.has(Symbol::is_alias) || !getters_.try_emplace(symbol.linker_name, getter).second) return;
  const Unit *outermost = &unit;
  while (outermost->host && !outermost->host->is_module()) outermost = outermost->host;
  Code &code = inserted_[file_.first_line(*outermost->node)];
  code.here = file_.location_of(name);
  code.add("subroutine " + getter + "(oclkit_use) bind(c)");
  for (const Node *use : uses_of_modules(unit)) code.push_back(file_.statement_at(file_.first_line(*use)));
  code.add("integer(4) :: oclkit_use");
  open_block(code);
  const Object object = Object::of(symbol, file_.text_of(name).str());
  object.pass(file_, "oclkit_use + " + Twine(object.own_use()) + "_4", code);
  code.add("end block");
  code.add("end subroutine");
  using directives::Capture;
  const bool is_pointer = symbol.has(Symbol::is_pointer),
             has_descriptor = is_pointer || symbol.has(Symbol::is_allocatable);
  const bool is_small = is_number(symbol) && *size <= 16 && !symbol.has(Symbol::is_declared);
  variables.push_back({symbol.linker_name,
                       getter,
                       {symbol.name,
                        has_descriptor ? Capture::descriptor
                        : is_small     ? Capture::value
                                       : Capture::address,
                        std::max<std::int64_t>(*size, 0), symbol.rank(), type_code(symbol),
                        is_pointer ? Capture::pointer : Capture::allocatable, false, !is_pointer}});
}

std::string HostFile::text() const {
  Code code;
  for (size_t line = 0; line <= file_.lines.size(); ++line) {
    if (inserted_.count(line) != 0) code.append(inserted_.at(line));
    if (const auto found = replaced_.find(line); found != replaced_.end())
      code.append(found->second.code), line = found->second.last;
    else if (line < file_.lines.size())
      code.push_back(file_.lines[line]);
  }
  return print(code, file_.flang.is_fixed_form(), true);
}

} // namespace oclcc::outline
