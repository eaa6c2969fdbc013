#include "frontend/outline/kernel.hpp"

#include "format/fortran_offload.hpp"
#include "frontend/outline/layout.hpp"
#include "frontend/outline/reductions.hpp"
#include "support/diagnostics.hpp"

#include <llvm/Support/SaveAndRestore.h>

namespace oclcc::outline {
namespace {

using directives::Capture;

std::string counter_name(unsigned level) { return "oclkit_k" + std::to_string(level); }

class KernelWriter {
public:
  KernelWriter(const File &file, const Region &region, const Phase &phase, Kernel &kernel)
      : file_(file), region_(region), phase_(phase), kernel_(kernel), found_(file, region, phase), code_(kernel.rest) {
    code_.here = kernel.constants_and_types.here = kernel.type_imports.here = phase.location;
    kernel.called = phase.code();
    append_range(kernel.called, found_.procedures);
  }

  void write(bool starts) {
    std::string why;
    const std::optional<ArrayStatement> array =
        phase_.kind == Phase::array_statement ? ArrayStatement::of(file_, *phase_.body[0], why) : std::nullopt;
    if (starts) {
      erase_if(found_.list, [](const Variable &variable) { return variable.reduction.empty(); });
      found_.list[0].reduction.clear();
    }
    find_reductions();
    std::vector<std::string> dummies;
    for (const Variable &variable : found_.list) declare(variable, dummies);
    kernel_.heading = {"subroutine " + kernel_.name + "(" + join(dummies, ", ") + ")", phase_.location};
    take_surroundings();
    if (starts)
      code_.add(found_.list[0].name + " = " + array->start(found_.list[0].name));
    else if (array)
      write_array_statement(*array);
    else
      write_loops();
    write_procedures();
    code_.add("end subroutine");
    kernel_.variables = found_.list;
    describe_shape();
  }

private:
  /// Under a reduction that the program has declared, each iteration starts a value of its own, and combines that.
  void find_reductions() {
    kernel_.shape.why_serial = phase_.why_serial.empty() ? found_.why_serial : phase_.why_serial;
    for (Variable &variable : found_.list) {
      if (variable.reduction.empty()) continue;
      const std::optional<Reduction> reduction = Reduction::of(file_, variable);
      if (!reduction) {
        kernel_.shape.why_serial =
            "the device has no reduction " + in_quotes(variable.reduction) + " for " + in_quotes(variable.text);
        continue;
      }
      kernel_.shape.reductions.push_back(reduction->described);
      variable.is_local |= !reduction->combiner.empty();
      if (reduction->combiner.empty()) continue;
      const Reduction &own = declared_[&variable] = *reduction;
      SmallVector<StringRef> words;
      for (const StringRef statement : {StringRef(own.combiner), StringRef(own.initializer)})
        SplitString(statement, words, " =()[],%+-*/<>.:");
      kernel_.reduction_words.insert(words.begin(), words.end());
    }
  }

  /// Its procedure's name.
  std::string helper(const char *kind, const Variable &variable) const {
    return kind + std::to_string(&variable - found_.list.data());
  }

  std::string spelling_of(const Symbol &variable) {
    if (variable.category != "type") return type_of(variable);
    const Symbol &type = file_.symbol(variable.type);
    const bool is_here =
        type.position >= 0 &&
        any_of(std::array{&region_.unit, region_.unit.host, region_.unit.host ? region_.unit.host->host : nullptr},
               [&](const Unit *unit) { return unit && is_within(type.position, *unit->node); });
    needs_definitions_ |= !type.has(Symbol::in_module);
    if (is_here || !type.has(Symbol::in_module)) return type_of(variable, type.name);
    const std::string name = "oclkit_type_" + std::to_string(variable.type);
    StringRef original = type.name;
    const std::string module = original.consume_front("__builtin_") ? "iso_c_binding" : type.module;
    if (imported_.insert(variable.type).second)
      kernel_.type_imports.add("use " + module + ", only: " + name + " => " + original);
    return type_of(variable, name);
  }

  std::string shape_of(const Variable &variable, bool is_assumed) const {
    std::vector<std::string> dimensions;
    for (unsigned d = 0; d < variable.rank; ++d) {
      const auto bound = [&](std::int64_t known, unsigned nth) {
        return known != Symbol::varies ? std::to_string(known) + "_8"
                                       : variable.name + "_b_(" + std::to_string(2 * d + nth) + ")";
      };
      const bool is_open = variable.symbol->has(Symbol::is_assumed_size) && d + 1 == variable.rank;
      dimensions.push_back(bound(variable.symbol->lower[d], 1) + ":" +
                           (is_assumed ? ""
                            : is_open  ? "*"
                                       : bound(variable.symbol->upper[d], 2)));
    }
    return dimensions.empty() ? "" : "(" + join(dimensions, ", ") + ")";
  }

  void declare(const Variable &variable, std::vector<std::string> &dummies) {
    const Symbol &symbol = *variable.symbol;
    const std::string type = spelling_of(symbol),
                      target = symbol.has(Symbol::is_target) || variable.root->has(Symbol::is_target) ? ", target" : "";
    const std::string deferred =
        variable.rank == 0 ? "" : "(" + join(std::vector<StringRef>(variable.rank, ":"), ", ") + ")";
    const std::string passed = variable.name + (variable.is_local ? "_s_" : "");
    if (variable.use != 0) {
      const Capture &capture = kernel_.captures.emplace_back(variable.capture(file_));
      dummies.push_back(passed);
      if (capture.form != Capture::value)
        code_.add("integer(8) :: " + dummies.emplace_back(variable.name + "_b_") + "(0:" + Twine(2 * variable.rank) +
                  ")");
      const bool is_pointer = capture.form == Capture::descriptor && capture.attribute == Capture::pointer;
      code_.add(type + (is_pointer ? ", pointer" : target) +
                (is_pointer && capture.is_contiguous && variable.rank != 0 ? ", contiguous" : "") +
                (capture.is_optional ? ", optional" : "") + " :: " + passed +
                (is_pointer ? deferred : shape_of(variable, capture.form == Capture::descriptor)));
    }
    if (!variable.is_local) return;
    const std::string own = symbol.size == Symbol::varies ? "character(len=len(" + passed + "))" : type;
    if (symbol.has(Symbol::is_pointer) && !variable.has_data())
      return code_.add(own + ", pointer :: " + variable.name + deferred);
    if (variable.is_allocated_here) return code_.add(own + target + ", allocatable :: " + variable.name + deferred);
    code_.add(own + target + " :: " + variable.name + shape_of(variable, false));
    if (variable.result == Variable::Result::if_changed)
      code_.add(own + " :: " + variable.name + "_o_" + shape_of(variable, false));
  }

  /// The named constants, types and interfaces of the procedure around the region.
  void take_surroundings() {
    kernel_.imports = uses_of_modules(region_.unit);
    Nodes implicit, definitions;
    for (const Unit *unit = &region_.unit; unit && !unit->is_module(); unit = unit->host) {
      Nodes own;
      for (const Node &part : child(*unit->node, Node::specification_part)->children)
        if (part.kind == Node::type_definition || part.kind == Node::interface_block)
          definitions.push_back(&part);
        else if (child(part, Node::implicit))
          own.push_back(&part);
      if (implicit.empty()) implicit = own;
    }
    append_range(kernel_.imports, implicit);
    std::map<std::int64_t, std::string> declarations;
    StringSet<> named = kernel_.reduction_words;
    const auto note = [&](const Node &name) {
      const Symbol &symbol = file_.symbol(name);
      if (symbol.kind == Symbol::type_name || symbol.has(Symbol::is_generic)) named.insert(file_.text_of(name));
      const bool is_inside =
          any_of(kernel_.called, [&](const Node *node) { return is_within(symbol.position, *node); });
      if (name.kind != Node::name || symbol.position < 0 || symbol.has(Symbol::in_module | Symbol::is_intrinsic))
        return;
      if (symbol.kind == Symbol::constant && !is_inside) {
        Variable constant{Object::of(symbol, symbol.name), name.symbol, symbol.name};
        declarations[symbol.position] =
            spelling_of(symbol) + ", parameter :: " + symbol.name + shape_of(constant, false) + " = " + symbol.value;
      } else if (symbol.kind == Symbol::procedure && symbol.has(Symbol::is_dummy | Symbol::is_pointer)) {
        fail(file_.location_of(name),
             "a region cannot call " + in_quotes(symbol.name) + ", which is an argument or a pointer");
      } else if (symbol.has(Symbol::is_external)) {
        declarations[symbol.position] =
            (symbol.category.empty() ? "" : spelling_of(symbol) + ", ") + "external :: " + symbol.name;
      }
      needs_definitions_ |= any_of(definitions, [&](const Node *node) { return is_within(symbol.position, *node); });
    };
    for (const Node *node : kernel_.called) walk_statements(*node, note);
    for (const Unit *unit = &region_.unit; unit && !declared_.empty(); unit = unit->host)
      walk(*child(*unit->node, Node::specification_part), [&](const Node &name) {
        if (name.kind == Node::name && kernel_.reduction_words.contains(file_.text_of(name))) note(name);
      });
    if (!needs_definitions_) definitions.clear();
    for (const Node *node : definitions)
      walk(*node, [&](const Node &name) {
        const Symbol &symbol = file_.symbol(name);
        if (is_contained({Symbol::constant, Symbol::type_name}, symbol.kind) && !is_within(symbol.position, *node))
          note(name);
      });
    // Giving a type another name hides its own.
    for (const std::int32_t number : imported_)
      if (const Symbol &type = file_.symbol(number); named.contains(type.name))
        kernel_.type_imports.add("use " + type.module + ", only: " + type.name);
    sort(definitions, [](const Node *a, const Node *b) { return a->begin < b->begin; });
    for (const auto &[position, text] : declarations) kernel_.constants_and_types.add(text);
    for (const Node *node : kernel_.definitions = definitions)
      kernel_.definition_places.push_back(std::distance(declarations.begin(), declarations.lower_bound(node->begin)));
    declare_statement_functions();
  }

  void walk_statements(const Node &node, function_ref<void(const Node &)> visit) const {
    if (file_.directive_of(node)) return;
    visit(node);
    for (const Node &part : node.children) walk_statements(part, visit);
  }

  /// The index of an inner `do concurrent` or `forall` gets a name, and so a variable, that nothing else has.
  void declare_indices() {
    Symbols indices;
    const auto name_of = [&](std::int32_t index) { return "oclkit_i" + std::to_string(index); };
    for (const Node *node : kernel_.called)
      walk(*node, [&](const Node &part) {
        if (const std::int32_t index = part.kind == Node::control ? part.children[0].symbol : -1;
            index >= 0 && indices.insert(index).second)
          code_.add(type_of(file_.symbol(index)) + " :: " + name_of(index));
        if (part.kind == Node::name && indices.count(part.symbol) != 0)
          found_.replacements[part.begin] = {part.end, name_of(part.symbol)};
      });
  }

  void declare_statement_functions() {
    Nodes functions = found_.procedures;
    erase_if(functions, [](const Node *node) { return node->kind != Node::statement; });
    sort(functions, [](const Node *a, const Node *b) { return a->begin < b->begin; });
    StringSet<> declared;
    for (const Variable &variable : found_.list) declared.insert(variable.name);
    for (const Node *function : functions)
      for (const Node &name : function->children[0].children)
        if (name.kind == Node::name && declared.insert(file_.text_of(name)).second)
          code_.add(spelling_of(file_.symbol(name)) + " :: " + file_.text_of(name));
    declare_indices();
    code_.add(
        "integer(8) :: oclkit_first(0:7), oclkit_last(0:7), oclkit_count(0:7), oclkit_once, oclkit_k0, oclkit_k1, "
        "oclkit_k2, oclkit_k3, oclkit_k4, oclkit_k5, oclkit_k6");
    code_.add(Twine("integer(4), external :: ") + narrow_call);
    for (const Node *function : functions) copy(*function);
  }

  void copy(const Node &node) {
    walk(node, [&](const Node &part) {
      if (const Node *concurrent = part.kind == Node::do_construct ? concurrent_of(part) : nullptr;
          concurrent && child(*concurrent, Node::reduce))
        concurrent_[file_.first_line(part)] = &part;
      if (part.kind == Node::do_construct) loop_ends_.insert(file_.last_line(part));
      const Node *action = part.kind == Node::action ? &content_of(part) : nullptr;
      if (action && action->kind == Node::assignment && would_allocate(*action))
        assignments_[file_.first_line(part)] = action;
    });
    for (size_t line = file_.first_line(node); line <= file_.last_line(node); ++line) {
      const std::optional<Directive> &directive = file_.lines[line].directive;
      if (!directive) {
        if (const auto found = concurrent_.find(line); found != concurrent_.end()) {
          reorder(*found->second, line);
          continue;
        }
        if (const auto found = assignments_.find(line); found != assignments_.end())
          write_checked(*found->second, line);
        else
          code_.push_back(file_.statement_at(line, found_.replacements));
      } else if (directive->name == "atomic") {
        code_.push_back({directive->text, file_.lines[line].location});
      } else if (directive->is_for_loop() && !directive->has("seq") && !region_.is_acc("serial")) {
        Sharing inner;
        inner.add(file_, *directive);
        allow_new_order(inner);
      }
    }
  }

  /// The target, if an assignment is to all of an allocatable which the kernel declares as a plain variable.
  const Variable *would_allocate(const Node &assignment) const {
    const SmallVector<Part> parts = parts_of(assignment.children[0]);
    if (parts.empty() || !parts.back().subscripts.empty() ||
        !file_.symbol(*parts.back().name).has(Symbol::is_allocatable) ||
        assignment.children[0].rank != assignment.children[1].rank)
      return nullptr;
    const std::string name = file_.render(assignment.children[0], found_.replacements);
    const auto found = find_if(found_.list, [&](const Variable &variable) { return variable.name == name; });
    return found == found_.list.end() || found->is_allocated_here || found->use == 0 ? nullptr : &*found;
  }

  void write_checked(const Node &assignment, size_t line) {
    const Variable &target = *would_allocate(assignment);
    const SaveAndRestore here(code_.here, file_.lines[line].location);
    const std::string before =
        file_.render(file_.lines[line].offset, assignment.children[0].begin, found_.replacements);
    const StringRef label = label_of(before), condition = StringRef(before).ltrim().drop_front(label.size()).trim();
    bool calls = false;
    walk(assignment, [&](const Node &part) {
      calls |= part.kind == Node::call && !file_.symbol(part.children[0]).has(Symbol::is_intrinsic);
    });
    const std::string given = file_.render(assignment.children[1], found_.replacements),
                      value = calls ? "oclkit_value" : given;
    if (!label.empty() && loop_ends_.count(line) == 0) code_.add(label + " continue");
    if (!condition.empty()) code_.add(condition + " then");
    if (calls) code_.add("associate (oclkit_value => (" + given + "))");
    check_allocation(target.rank == 0 ? target.name + "_b_(0) == 0" : ".false.", target.name,
                     target.rank == 0 ? "" : value, target.spelling, code_);
    code_.add(target.name + " = " + value);
    if (calls) code_.add("end associate");
    if (!condition.empty()) code_.add("end if");
    if (!label.empty() && loop_ends_.count(line) != 0) code_.add(label + " continue");
  }

  /// `reduce` means what a `simd` loop's reduction does, which flang hands on to the optimiser.
  void reorder(const Node &construct, size_t line) {
    const Node &concurrent = *concurrent_of(construct);
    const std::vector<Loop> loops = loops_of(construct);
    Sharing inner;
    inner.add(file_, concurrent);
    const bool is_plain = loops.size() == 1 && concurrent.children[0].children.size() == 1 && inner.privates.empty() &&
                          inner.firstprivates.empty() && StringRef(file_.lines[line].text).starts_with("do concurrent");
    if (!is_plain) return code_.push_back(file_.statement_at(line, found_.replacements));
    allow_new_order(inner);
    code_.add("do " + file_.render(*loops[0].counter, found_.replacements) + " = " + render(loops[0].first) + ", " +
              render(loops[0].last) + ", " + render(loops[0].step));
  }

  void allow_new_order(const Sharing &inner) {
    std::string clauses;
    for (const Variable &variable : found_.list)
      if (!variable.is_path() && is_number(*variable.symbol) && inner.reductions.count(variable.root_number) != 0)
        clauses += " reduction(" + inner.reductions.at(variable.root_number) + ":" + variable.name + ")";
    if (!clauses.empty()) code_.add("!$omp simd" + clauses);
  }

  std::string render(const Node *node) const {
    return node ? "(" + file_.render(*node, found_.replacements) + ")" : "1";
  }

  void open_index(const std::string &count, const Twine &name = "") {
    const std::string level = std::to_string(levels_), at = "(" + level + ")";
    code_.add("oclkit_count" + at + " = " + count);
    code_.add(Twine("call ") + share_call + "(" + level + "_4, oclkit_count" + at + ", oclkit_first" + at +
              ", oclkit_last" + at + ")");
    code_.add(name + "do " + counter_name(levels_++) + " = oclkit_first" + at + ", oclkit_last" + at);
  }

  void write_array_statement(const ArrayStatement &array) {
    std::vector<std::string> counts;
    const unsigned rank = std::max(array.target->rank, array.operands[0]->rank);
    if (rank > format::max_indices)
      fail(phase_.location, "an array statement in a region can have at most 7 dimensions");
    counts = array.take_elements(file_, [&](unsigned d) { return counter_name(rank - 1 - d); }, found_.replacements);
    for (const std::string &count : reverse(counts)) open_index(count);
    const Node &assignment = *phase_.body[0];
    const std::string whole = file_.statement_at(file_.first_line(assignment), found_.replacements).text;
    StringRef statement = StringRef(whole).ltrim().drop_while(isDigit).ltrim();
    code_.add(!array.intrinsic.empty() ? array.update(file_, found_.replacements)
              : array.mask             ? ("if" + statement.drop_front(5)).str()
                                       : statement.str());
    for (unsigned level = 0; level < levels_; ++level) code_.add("end do");
  }

  void write_loops() {
    std::vector<std::string> is_last;
    // The bounds may need them.
    for (const Variable &variable : found_.list)
      if (variable.is_local && variable.has_data() && is_number(*variable.symbol) && variable.reduction.empty() &&
          any_of(phase_.indices, [&](const Loop &loop) {
            return any_of(std::array{loop.first, loop.last, loop.step},
                          [&](const Node *bound) { return bound && mentions(*bound, {variable.root_number}); });
          }))
        code_.add(variable.name + " = " + variable.name + "_s_");
    for (const Loop &loop : phase_.indices) {
      is_last.push_back(counter_name(levels_) + " + 1 == oclkit_count(" + std::to_string(levels_) + ")");
      open_index("(0_8 + " + render(loop.last) + " - " + render(loop.first) + " + " + render(loop.step) + ") / " +
                 render(loop.step));
    }
    for (const Variable &variable : found_.list) {
      if (variable.is_local && variable.is_allocated_here)
        code_.add("if (" + variable.name + "_b_(0) /= 0 .and. .not. allocated(" + variable.name + ")) allocate(" +
                  variable.name + shape_of(variable, false) + ")");
      if (declared_.count(&variable) != 0)
        code_.add("call " + helper(initializer_name, variable) + "(" + variable.name + ", " + variable.name + "_s_)");
      else if (variable.is_local && variable.has_data())
        code_.add(variable.name + " = " + variable.name + "_s_");
      if (variable.result == Variable::Result::if_changed) code_.add(variable.name + "_o_ = " + variable.name);
    }
    for (const auto &[level, loop] : enumerate(phase_.indices)) {
      const std::string value = render(loop.first) + " + " + counter_name(level) + " * " + render(loop.step);
      code_.add(file_.render(*loop.counter, found_.replacements) + " = " +
                (file_.symbol(*loop.counter).kind_number == 4 ? narrow_call + ("(" + value + ")") : value));
    }
    write_iteration();
    for (const Variable &variable : found_.list) write_result(variable, join(is_last, " .and. "));
    for (unsigned level = 0; level < levels_; ++level) code_.add("end do");
  }

  /// In a loop of one round, from which a `cycle` comes to the results.
  void write_iteration() {
    const Node *own_name = phase_.innermost ? child(phase_.innermost->children[0], Node::name) : nullptr;
    const std::string name = own_name ? file_.render(*own_name) : "";
    const bool cycles =
        levels_ != 0 && any_of(phase_.body, [](const Node *node) { return contains(*node, {Node::cycle}); });
    for (const Node *mask : phase_.masks) code_.add("if " + render(mask) + " then");
    for (const Node *statement : phase_.prefix) copy(*statement);
    for (const Loop &loop : phase_.kept)
      code_.add("do " + file_.render(*loop.counter, found_.replacements) + " = " + render(loop.first) + ", " +
                render(loop.last) + ", " + render(loop.step));
    if (cycles) code_.add((name.empty() ? "" : name + ": ") + "do oclkit_once = 1, 1");
    for (const Node *statement : phase_.body) copy(*statement);
    if (const Node *end = phase_.innermost ? &phase_.innermost->children.back() : nullptr;
        end && end->kind == Node::statement && end->end != 0)
      if (const StringRef label = label_of(file_.lines[file_.first_line(*end)].text);
          !label.empty() && (phase_.body.empty() || file_.first_line(*end) > file_.last_line(*phase_.body.back())))
        code_.add(label + " continue");
    if (cycles) code_.add("end do " + name);
    for (size_t left = phase_.kept.size(); left > 0; --left) code_.add("end do");
    for (size_t left = phase_.masks.size(); left > 0; --left) code_.add("end if");
  }

  void write_result(const Variable &variable, const std::string &is_last) {
    const std::string &own = variable.name, old = own + "_o_", assignment = ") " + own + "_s_ = " + own;
    if (declared_.count(&variable) != 0)
      code_.add("call " + helper(combiner_name, variable) + "(" + own + "_s_, " + own + ")");
    const auto index =
        find_if(phase_.indices, [&](const Loop &loop) { return loop.counter->symbol == variable.root_number; });
    if (variable.result == Variable::Result::if_last)
      code_.add("if (" + (is_last.empty() ? ".true." : is_last) + assignment +
                (index == phase_.indices.end() ? "" : " + " + render(index->step)));
    if (variable.result != Variable::Result::if_changed) return;
    const StringRef category = variable.symbol->category;
    if (category == "type")
      return code_.add("if (any(transfer(" + own + ", [0_1]) /= transfer(" + old + ", [0_1]))" + assignment);
    const std::string test = category == "logical" ? own + " .neqv. " + old
                                                   : own + " /= " + old + " .and. (" + own + " == " + own + " .or. " +
                                                         old + " == " + old + ")";
    code_.add((variable.rank == 0 ? "if (" : "where (") + test + assignment);
  }

  void write_procedures() {
    const auto is_here = [&](const Node &part) {
      return any_of(phase_.body, [&](const Node *node) { return is_within(part.begin, *node); });
    };
    for (const Node &part : region_.unit.node->children)
      if (part.kind != Node::internal_part)
        walk(part, [&](const Node &statement) {
          if (statement.kind == Node::statement && child(statement, Node::format) && !is_here(statement) && prints())
            copy(statement);
        });
    const auto is_internal = [](const Node *procedure) { return procedure->kind != Node::statement; };
    if (any_of(found_.procedures, is_internal) || !declared_.empty()) code_.add("contains");
    for (const Node *procedure : make_filter_range(found_.procedures, is_internal)) copy(*procedure);
    for (const auto &[variable, reduction] : declared_)
      for (const auto &[kind, first, second, intent, statement] :
           {std::tuple(combiner_name, "omp_out", "omp_in", "inout", reduction.combiner),
            std::tuple(initializer_name, "omp_priv", "omp_orig", "out", reduction.initializer)}) {
        code_.add("impure elemental subroutine " + helper(kind, *variable) + "(" + first + ", " + second + ")");
        code_.add("implicit none");
        code_.add(spelling_of(*variable->symbol) + ", intent(" + intent + ") :: " + first);
        code_.add(spelling_of(*variable->symbol) + ", intent(inout) :: " + second);
        code_.add(statement);
        code_.add("end subroutine");
      }
  }

  bool prints() const {
    return any_of(phase_.body, [&](const Node *node) {
      return file_.text_of(*node).contains("print") || file_.text_of(*node).contains("write");
    });
  }

  /// Whether each team may run all of a region that has no indices.
  bool is_the_same_for_each_team() const {
    bool is_plain = region_.has_one_launch() && region_.sharing.reductions.empty() && !region_.directive->is_for_loop();
    for (const Node *node : region_.statements)
      walk(*node, [&](const Node &part) {
        const Directive *directive = file_.directive_of(part);
        const Symbol &symbol = file_.symbol(part);
        is_plain &= !(directive && (directive->has_word("distribute") || directive->has_word("loop") ||
                                    directive->name == "critical"));
        is_plain &= symbol.kind != Symbol::procedure || symbol.has(Symbol::is_pure) ||
                    StringRef(symbol.name).starts_with("omp_") ||
                    StringRef(symbol.name).starts_with("oclkit_directive_");
      });
    return is_plain;
  }

  void describe_shape() {
    directives::Shape &shape = kernel_.shape;
    shape.levels = levels_;
    shape.is_loop = shape.has_threads = levels_ != 0;
    shape.has_teams = levels_ != 0;
    shape.has_inner_loop = levels_ > 1;
    shape.has_limits = region_.is_openmp() && levels_ != 0;
    if (region_.is_openmp()) {
      bool has_limits = false, has_teams = region_.directive->has_word("teams");
      const auto note = [&](const Directive &directive) {
        has_limits |= directive.has("num_teams") || directive.has("thread_limit") || directive.has("num_threads");
        has_teams |= directive.has_word("teams");
      };
      note(*region_.directive);
      for (const Node *statement : region_.statements)
        if (const Directive *directive = file_.directive_of(*statement)) note(*directive);
      shape.has_limits &= has_limits;
      shape.has_teams = has_teams && (levels_ != 0 || is_the_same_for_each_team());
    }
  }

  const File &file_;
  const Region &region_;
  const Phase &phase_;
  Kernel &kernel_;
  Variables found_;
  Code &code_;
  Symbols imported_;
  std::map<const Variable *, Reduction> declared_;
  std::map<size_t, const Node *> concurrent_;  ///< the inner loops with `reduce`, by their lines
  std::map<size_t, const Node *> assignments_; ///< the same for those that `would_allocate`
  std::set<size_t> loop_ends_;
  bool needs_definitions_ = false;
  unsigned levels_ = 0;
};

} // namespace

Kernel::Kernel(const File &file, const Region &region, const Phase &phase, std::uint64_t id, bool starts)
    : id(id), name("oclkit_region_" + utohexstr(id, true)), unit(&region.unit) {
  KernelWriter(file, region, phase, *this).write(starts);
}

Nodes uses_of_modules(const Unit &unit) {
  Nodes statements;
  for (const Unit *around = &unit; around && !around->is_module(); around = around->host)
    for (const Node &part : child(*around->node, Node::specification_part)->children)
      if (child(part, Node::use)) statements.push_back(&part);
  return statements;
}

} // namespace oclcc::outline
