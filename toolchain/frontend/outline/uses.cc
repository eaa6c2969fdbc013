#include "frontend/outline/uses.hpp"

#include "support/diagnostics.hpp"

#include <llvm/ADT/SetOperations.h>

namespace oclcc::outline {
namespace {

class UseFinder {
public:
  explicit UseFinder(const File &file) : file_(file) {}

  std::vector<Use> found;

  /// A name that is in no expression is one that a statement such as `read` or `allocate` may change.
  void visit(const Node &node, Use how = {{}, true, true}) {
    switch (node.kind) {
    case Node::name:
    case Node::component:
    case Node::element:
    case Node::substring: return add(node, std::move(how));
    case Node::expression: return visit_all(node.children, {});
    case Node::assignment: visit(node.children[1]); return visit(node.children[0], {{}, false, true, true});
    case Node::bounds:
      visit_all(ArrayRef(node.children).drop_front(), {});
      return visit(node.children[0], {{}, false, true, true, true});
    case Node::control: return visit_all(ArrayRef(node.children).drop_front(), {});
    case Node::association: return visit_argument(node.children.back(), how);
    case Node::call: return visit_call(node);
    case Node::local:
    case Node::local_init:
    case Node::shared:
    case Node::reduce:
    case Node::keyword: return;
    default:
      if (!file_.directive_of(node)) visit_all(node.children, how);
    }
  }

private:
  void visit_all(ArrayRef<Node> nodes, const Use &how) {
    for (const Node &node : nodes) visit(node, how);
  }

  void add(const Node &node, Use use) {
    use.parts = parts_of(node);
    if (use.parts.empty()) return visit_all(node.children, {});
    for (const Part &part : use.parts) visit_all(part.subscripts, {});
    if (node.kind == Node::substring) visit_all(ArrayRef(node.children).drop_front(), {});
    use.sets &= node.kind == Node::name;
    if (is_contained({Symbol::variable, Symbol::unknown}, file_.symbol(use.root()).kind))
      found.push_back(std::move(use));
  }

  void visit_argument(const Node &argument, const Use &how) {
    parts_of(argument).empty() ? visit(argument) : visit_all(argument.children, how);
  }

  void visit_call(const Node &call) {
    const Node &name = call.children[0];
    const Symbol &callee = file_.symbol(name.kind == Node::name ? name : name.children.back());
    const bool is_function =
        callee.has(Symbol::is_pure) && (callee.has(Symbol::is_intrinsic) || !callee.category.empty());
    if (name.kind != Node::name) visit(name.children[0]);
    for (const auto &[position, argument] : enumerate(drop_begin(call.children))) {
      if (argument.children.empty()) continue;
      Use how{{}, true, !is_function && !is_input(callee, position, child(argument, Node::keyword))};
      if (callee.has(Symbol::is_inquiry) && position == 0) how.reads = false, how.inquiry = &call;
      visit_argument(argument.children.back(), how);
    }
  }

  bool is_input(const Symbol &callee, size_t position, const Node *keyword) const {
    if (callee.has(Symbol::is_generic) || callee.kind != Symbol::procedure) return false;
    return any_of(enumerate(callee.members), [&](const auto &member) {
      const Symbol &dummy = file_.symbol(member.value());
      return (keyword ? dummy.name == file_.text_of(*keyword) : member.index() == position) &&
             dummy.has(Symbol::is_input);
    });
  }

  const File &file_;
};

bool is_name_of(const Node &expression, std::int32_t variable) {
  const SmallVector<Part> parts = parts_of(expression);
  return parts.size() == 1 && parts[0].subscripts.empty() && parts[0].name->symbol == variable;
}

/// Whether a sum has the variable as one of the terms that it adds.
bool has_term(const Node &expression, std::int32_t variable) {
  if (is_name_of(expression, variable)) return true;
  const Node *sum = child(expression, Node::add), *difference = child(expression, Node::subtract);
  return sum ? has_term(sum->children[0], variable) || has_term(sum->children[1], variable)
             : difference && has_term(difference->children[0], variable);
}

std::string operator_of(const File &file, const Node &value, std::int32_t variable) {
  if (!is_name_of(value, variable) && has_term(value, variable)) return "+";
  const Node *call = value.children.size() == 1 ? child(value, Node::call) : nullptr;
  if (!call || !file.symbol(call->children[0]).has(Symbol::is_intrinsic)) return "";
  const std::string &name = file.symbol(call->children[0]).name;
  const bool has_it =
      any_of(drop_begin(call->children), [&](const Node &one) { return is_name_of(one.children.back(), variable); });
  return has_it && is_contained({"max", "min", "iand", "ior", "ieor"}, StringRef(name)) ? name : "";
}

/// Whether it is the counter, plus or minus what does not change.
bool moves_with(const Node &subscript, std::int32_t counter, const Symbols &changing) {
  if (is_name_of(subscript, counter)) return true;
  const Node *sum = child(subscript, Node::add);
  if (!sum) sum = child(subscript, Node::subtract);
  return sum && any_of(std::array{0, 1}, [&](int side) {
           return moves_with(sum->children[side], counter, changing) && !mentions(sum->children[1 - side], changing);
         });
}

std::string obstacle_in(const File &file, const Node &node, bool is_in_loop, bool writes_globals) {
  if (const Directive *directive = file.directive_of(node))
    return directive->is_end || directive->is_for_loop() || directive->name == "cache"
               ? ""
               : "it has " + in_quotes(directive->text);
  if (node.kind == Node::action &&
      (node.children.size() != 1 ||
       !is_contained({Node::assignment, Node::call_statement, Node::if_statement, Node::where_statement,
                      Node::continue_statement, Node::cycle, Node::exit},
                     node.children[0].kind)))
    return "it has a jump, input or output, or the like";
  if ((node.kind == Node::exit && !is_in_loop) ||
      (is_contained({Node::exit, Node::cycle}, node.kind) && !node.children.empty()))
    return "it may leave a loop";
  if (node.kind == Node::associate) return "it has an 'associate' construct";
  if (node.kind == Node::call) {
    const Symbol &callee = file.symbol(node.children[0]);
    const bool is_internal = !callee.has(Symbol::in_module | Symbol::is_intrinsic);
    if (!callee.has(Symbol::is_pure) || is_internal || (writes_globals && !callee.has(Symbol::is_intrinsic)))
      return "it calls " + in_quotes(file.text_of(node.children[0]));
  }
  for (const Node &part : node.children)
    if (std::string why = obstacle_in(file, part, is_in_loop || node.kind == Node::do_construct, writes_globals);
        !why.empty())
      return why;
  return "";
}

bool has_flag(const File &file, const Use &use, std::uint32_t flags) {
  return any_of(use.parts, [&](const Part &part) { return file.symbol(*part.name).has(flags); });
}

/// Whether two subscripts do not change, and are one expression with different whole numbers added.
bool always_differ(const File &file, const Node &a, const Node &b, const Symbols &changing) {
  const auto split = [&](const Node &subscript) {
    const Node *sum = child(subscript, Node::add), *either = sum ? sum : child(subscript, Node::subtract);
    std::int64_t number = 0;
    if (to_integer(file.text_of(subscript), number, 10)) return std::pair(StringRef(), number);
    return either && to_integer(file.text_of(either->children[1]), number, 10)
               ? std::pair(file.text_of(either->children[0]), sum ? number : -number)
               : std::pair(file.text_of(subscript), std::int64_t{0});
  };
  const auto is_fixed = [&](const Node &one) {
    return one.kind == Node::expression && one.rank == 0 && !mentions(one, changing);
  };
  return is_fixed(a) && is_fixed(b) && split(a).first == split(b).first && split(a).second != split(b).second;
}

/// Whether each value of the counter has elements of its own, in all the uses that may touch what one writes.
bool is_apart(const File &file, const Use &write, ArrayRef<Use> uses, std::int32_t counter, const Symbols &changing) {
  const std::string names = names_of(file, write);
  for (const auto &[level, part] : enumerate(write.parts))
    for (const auto &[dimension, subscript] : enumerate(part.subscripts))
      if (moves_with(subscript, counter, changing) &&
          all_of(uses, [&, level = level, dimension = dimension, text = file.text_of(subscript)](const Use &other) {
            const std::string others = names_of(file, other);
            if (other.inquiry) return true;
            if (!StringRef(names).starts_with(others) && !StringRef(others).starts_with(names))
              return !may_alias(file, write, other);
            const ArrayRef<Node> own = write.parts[level].subscripts,
                                 theirs = level < other.parts.size() ? other.parts[level].subscripts : ArrayRef<Node>();
            return dimension < theirs.size() &&
                   (file.text_of(theirs[dimension]) == text || any_of(
                                                                   zip(own, theirs),
                                                                   [&](const auto &pair) {
                                                                     return always_differ(file, std::get<0>(pair),
                                                                                          std::get<1>(pair), changing);
                                                                   }));
          }))
        return true;
  return false;
}

} // namespace

SmallVector<Part> parts_of(const Node &node) {
  if (node.kind == Node::name) return {{&node, {}}};
  const bool wraps = is_contained({Node::expression, Node::variable, Node::designator}, node.kind) &&
                     node.children.size() == 1 &&
                     (node.kind == Node::designator || node.children[0].kind == Node::designator);
  if (!wraps && !is_contained({Node::component, Node::element, Node::substring}, node.kind)) return {};
  SmallVector<Part> parts = parts_of(node.children[0]);
  if (parts.empty()) return {};
  if (node.kind == Node::component) parts.push_back({&node.children.back(), {}});
  if (node.kind == Node::element) parts.back().subscripts = ArrayRef(node.children).drop_front();
  return parts;
}

std::vector<Use> uses_in(const File &file, ArrayRef<const Node *> code) {
  UseFinder finder(file);
  for (const Node *node : code) finder.visit(*node);
  return std::move(finder.found);
}

Symbols written_in(const File &file, ArrayRef<const Node *> code) {
  Symbols written;
  for (const Use &use : uses_in(file, code))
    if (use.writes) written.insert(use.root());
  for (const Node *node : code)
    walk(*node, [&](const Node &part) {
      if (part.kind == Node::control) written.insert(part.children[0].symbol);
    });
  return written;
}

Symbols written_atomically(const File &file, ArrayRef<const Node *> code) {
  Symbols written;
  Nodes statements;
  for (const Node *node : code)
    walk(*node, [&](const Node &part) {
      if (part.kind == Node::statement) statements.push_back(&part);
    });
  for (const auto &[position, statement] : enumerate(statements)) {
    const Directive *directive = file.directive_of(*statement);
    if (!directive || directive->name != "atomic" || directive->is_end || directive->has("read")) continue;
    const Nodes covered(
        ArrayRef<const Node *>(statements).drop_front(position + 1).take_front(directive->has("capture") ? 2 : 1));
    Symbols own = written_in(file, covered), read;
    // What a capture sets from the atomic variable is not atomic itself.
    for (const Use &use : uses_in(file, covered))
      if (use.reads) read.insert(use.root());
    if (directive->has("capture")) set_intersect(own, read);
    set_union(written, own);
  }
  return written;
}

bool mentions(const Node &node, const Symbols &symbols) {
  return (node.kind == Node::name && symbols.count(node.symbol) != 0) ||
         any_of(node.children, [&](const Node &part) { return mentions(part, symbols); });
}

Flow::Flow(const File &file, ArrayRef<const Node *> code, bool loops_unset) : file_(file), loops_unset_(loops_unset) {
  for (const Node *node : code) run(*node, set);
}

void Flow::note(const Node &node, Symbols &known) {
  for (const Use &use : uses_in(file_, &node)) {
    if (use.reads && known.count(use.root()) == 0) read_before_set.insert(use.root());
    if (use.sets) known.insert(use.root());
  }
}

void Flow::run(const Node &node, Symbols &known) {
  const auto run_all = [&](ArrayRef<const Node *> code, Symbols copy) {
    for (const Node *part : code) run(*part, copy);
    return copy;
  };
  if (node.kind == Node::do_construct) {
    if (loops_unset_)
      for (const std::int32_t written : written_in(file_, block_of(node))) known.erase(written);
    note(node.children[0], known);
    run_all(block_of(node), known);
    if (const Node *bounds = child(node.children[0], Node::bounds); bounds && loops_unset_)
      known.erase(bounds->children[0].symbol);
  } else if (node.kind == Node::if_construct) {
    note(node.children[0], known);
    Symbols in_all = run_all(block_of(node), known);
    for (const Node &branch : node.children) {
      if (branch.kind != Node::else_if && branch.kind != Node::else_block) continue;
      note(branch.children[0], known);
      set_intersect(in_all, run_all(block_of(branch), known));
    }
    child(node, Node::else_block) ? void(known = in_all) : set_intersect(known, in_all);
  } else if (is_contained({Node::case_block, Node::where_construct}, node.kind)) {
    set_intersect(known, run_all(to_vector(make_pointer_range(node.children)), known));
  } else if (Symbols copy; is_contained({Node::if_statement, Node::where_statement}, content_of(node).kind)) {
    note(node, copy = known);
  } else if (node.kind == Node::statement || node.kind == Node::expression) {
    note(node, known);
  } else {
    for (const Node &part : node.children) run(part, known);
  }
}

std::string reduction_in(const File &file, ArrayRef<const Node *> code, std::int32_t variable) {
  std::set<std::string> operators;
  std::ptrdiff_t updates = 0;
  for (const Node *node : code)
    walk(*node, [&](const Node &part) {
      if (part.kind != Node::assignment || !is_name_of(part.children[0], variable)) return;
      operators.insert(operator_of(file, part.children[1], variable));
      ++updates;
    });
  const auto count = count_if(uses_in(file, code), [&](const Use &use) { return use.root() == variable; });
  return operators.size() == 1 && count == 2 * updates ? *operators.begin() : "";
}

std::string find_dependence(const File &file, ArrayRef<const Node *> code, std::int32_t counter, const Symbols &exempt,
                            function_ref<bool(std::int32_t)> is_exposed) {
  const std::vector<Use> uses = uses_in(file, code);
  const bool writes_globals = any_of(uses, [&](const Use &use) {
    return use.writes && (file.symbol(use.root()).has(Symbol::in_module) || file.symbol(use.root()).block >= 0);
  });
  for (const Node *node : code)
    if (std::string why = obstacle_in(file, *node, false, writes_globals); !why.empty()) return why;
  Symbols changing = written_in(file, code);
  changing.insert(counter);
  const Flow flow(file, code);
  const bool may_skip = any_of(code, [](const Node *node) { return contains(*node, {Node::cycle}); });
  for (const Use &use : uses) {
    const Symbol &variable = file.symbol(use.root());
    const bool is_own = variable.has(Symbol::in_construct) &&
                        any_of(code, [&](const Node *node) { return is_within(variable.position, *node); });
    if (!use.writes || use.is_counter || is_own || exempt.count(use.root()) != 0) continue;
    const bool is_scalar = is_number(variable) && !variable.has(Symbol::is_pointer | Symbol::is_alias);
    if (!is_scalar && !is_apart(file, use, uses, counter, changing))
      return "its iterations may share elements of " + in_quotes(variable.name);
    if (is_scalar && flow.read_before_set.count(use.root()) != 0)
      return in_quotes(variable.name) + " carries a value from one iteration to the next" +
             (reduction_in(file, code, use.root()).empty() ? "" : "; give it a 'reduction' clause");
    if (is_scalar && is_exposed(use.root()) && (may_skip || flow.set.count(use.root()) == 0))
      return "later code needs the last value of " + in_quotes(variable.name);
  }
  return "";
}

bool may_alias(const File &file, const Use &a, const Use &b) {
  constexpr std::uint32_t may_lead = Symbol::is_pointer | Symbol::is_alias,
                          may_be_led_to = may_lead | Symbol::is_target;
  return has_flag(file, a, Symbol::is_alias) || has_flag(file, b, Symbol::is_alias)
             ? file.symbol(*a.parts.back().name).category == file.symbol(*b.parts.back().name).category ||
                   (has_flag(file, a, Symbol::is_alias) && has_flag(file, b, Symbol::is_alias))
             : has_flag(file, a, may_be_led_to) && has_flag(file, b, may_be_led_to) &&
                   (has_flag(file, a, may_lead) || has_flag(file, b, may_lead));
}

std::string names_of(const File &file, const Use &use) {
  std::string names = std::to_string(use.root()) + "%";
  for (const Part &part : drop_begin(use.parts)) names += file.text_of(*part.name).str() + "%";
  return names;
}

} // namespace oclcc::outline
