// Each loop that runs in parallel is a launch, and so is each run of other statements.
#include "frontend/outline/region.hpp"

#include "support/diagnostics.hpp"

#include <llvm/ADT/SetOperations.h>

namespace oclcc::outline {
namespace {

void add_bounds(ArrayRef<Loop> loops, Nodes &nodes) {
  for (const Loop &loop : loops)
    for (const Node *bound : {loop.first, loop.last, loop.step})
      if (bound) nodes.push_back(bound);
}

class Planner {
public:
  Planner(const File &file, Region &region) : file_(file), region_(region) {}

  void plan() {
    region_.written = written_in(file_, region_.statements);
    const Directive *own = region_.directive;
    if (own) region_.sharing.add(file_, *own);
    bool jumps = false;
    for (const Node *statement : region_.statements) {
      jumps |= contains(*statement, {Node::go_to}) && content_of(*statement).kind != Node::do_construct;
      walk(*statement, [&](const Node &part) { check(part); });
    }
    if (own) check(*own, region_.location);
    if (jumps) why_serial_ = "it has a 'go to' between its loops";
    if (!region_.is_acc("serial") && why_serial_.empty())
      region_.phases = plan(region_.statements, own && own->is_for_loop() ? own : nullptr);
    find_carried();
    if (!why_serial_.empty())
      warn(region_.location, "this region runs in order, in one work-item of the device, since " + why_serial_);
    if (!why_serial_.empty() || region_.is_acc("serial")) {
      region_.carried.clear();
      region_.phases.assign(1, {});
      region_.phases[0].location = region_.location;
      region_.phases[0].body = region_.statements;
    } else {
      for (const auto &[location, why] : warnings_) warn(location, why);
    }
  }

private:
  void check(const Node &node) {
    if (node.kind == Node::return_statement) fail(file_.location_of(node), "a region cannot have a 'return'");
    if (const Directive *directive = node.kind == Node::statement ? file_.directive_of(node) : nullptr) {
      if (directive->computes() || directive->name.empty() || directive->has_word("data") ||
          directive->has_word("update"))
        fail(file_.location_of(node), in_quotes(directive->text) + " is not supported inside a region");
      check(*directive, file_.location_of(node));
    }
  }

  void check(const Directive &directive, const format::Location &where) {
    if (!directive.unknown_clause.empty())
      fail(where, "the clause " + in_quotes(directive.unknown_clause) + " is not supported");
    for (const char *word : {"critical", "ordered", "linear"})
      if (directive.name == word || directive.has(word)) why_serial_ = std::string("it has '") + word + "'";
    for (const Clause &clause : directive.clauses)
      if (clause.name == "lastprivate" && !clause.modifier.empty()) why_serial_ = "it has a conditional 'lastprivate'";
  }

  std::vector<Phase> plan(ArrayRef<const Node *> block, const Directive *pending) {
    std::vector<Phase> phases;
    for (const auto &[position, construct] : enumerate(block)) {
      const Directive *directive = file_.directive_of(*construct);
      if (directive && directive->name != "atomic" && !directive->is_for_loop()) region_.sharing.add(file_, *directive);
      if (directive && directive->is_for_loop()) pending = directive;
      if (directive && directive->name != "atomic") continue;
      Phase phase;
      phase.location = file_.location_of(*construct);
      if (pending && content_of(*construct).kind != Node::do_construct)
        fail(phase.location, in_quotes(pending->text) + " must be followed by a 'do' loop");
      if (plan(*construct, pending, phase)) {
        phases.push_back(std::move(phase));
      } else {
        if (phases.empty() || phases.back().kind != Phase::serial) phases.emplace_back().location = phase.location;
        if (pending && position > 0) phases.back().body.push_back(block[position - 1]);
        phases.back().body.push_back(construct);
      }
      pending = nullptr;
    }
    return phases;
  }

  /// Returns false if it has to run in order.
  bool plan(const Node &construct, const Directive *directive, Phase &phase) {
    const Node &content = content_of(construct);
    std::string why;
    if (content.kind == Node::do_construct) why = find_indices(file_, region_, content, directive, phase);
    if (!phase.indices.empty()) return phase.kind = Phase::loops, check_scalars(phase), true;
    if (region_.is_acc("kernels") || (region_.directive && region_.directive->has_word("workshare")))
      if (const std::optional<ArrayStatement> statement = ArrayStatement::of(file_, construct, why)) {
        phase.body = {&construct};
        if (!statement->intrinsic.empty())
          phase.sharing.reductions[parts_of(*statement->target)[0].name->symbol] = statement->operation();
        return phase.kind = Phase::array_statement, true;
      }
    if (leave_to_host(content, directive, phase)) return true;
    if (why.empty() && contains_marked_loop(content)) why = "the host cannot tell which of its loops run";
    if (why == "seq") why = contains_marked_loop(content) ? "the host cannot run its loop around those inside" : "";
    if (!why.empty())
      warnings_.emplace_back(phase.location, "this runs in order, in one work-item of the device, since " + why);
    return false;
  }

  bool contains_marked_loop(const Node &node) const {
    bool found = false;
    walk(node, [&](const Node &part) {
      const Directive *directive = file_.directive_of(part);
      found |= (directive && directive->is_for_loop() && !directive->has("seq")) || part.kind == Node::concurrent ||
               (region_.is_acc("kernels") && part.kind == Node::do_construct && &part != &node);
    });
    return found;
  }

  /// A loop or an `if` around launches, whose control needs only what the host has.
  bool leave_to_host(const Node &node, const Directive *directive, Phase &phase) {
    const bool is_loop = node.kind == Node::do_construct && loops_of(node).size() == 1;
    if ((!is_loop && (node.kind != Node::if_construct || child(node, Node::else_if)))) return false;
    bool is_known = true;
    walk(node.children[0], [&](const Node &part) {
      is_known &= part.kind != Node::call || file_.symbol(part.children[0]).has(Symbol::is_intrinsic);
    });
    for (const Use &use : uses_in(file_, node.children.data()))
      is_known &=
          !use.reads || driven_.count(use.root()) != 0 ||
          (file_.symbol(*use.parts.back().name).rank() == 0 &&
           (is_number(file_.symbol(*use.parts.back().name)) || !region_.copies_scalars() || use.parts.size() == 1) &&
           region_.written.count(use.root()) == 0 && region_.mapped.count(use.root()) == 0 &&
           !file_.symbol(use.root()).has(Symbol::is_declared));
    if (!is_known) return false;
    const size_t warned = warnings_.size();
    const std::int32_t counter = is_loop ? loops_of(node)[0].counter->symbol : -1;
    driven_.insert(counter);
    phase.inner = plan(block_of(node), nullptr);
    if (const Node *otherwise = child(node, Node::else_block)) phase.otherwise = plan(block_of(*otherwise), nullptr);
    driven_.erase(counter);
    bool gains = false, leaves = false;
    for (const auto *side : {&phase.inner, &phase.otherwise})
      for_each_launch(*side, [&](const Phase &launch) {
        gains |= launch.kind != Phase::serial;
        for (const Node *part : launch.kind == Phase::serial ? launch.body : Nodes())
          leaves |= contains(*part, {Node::exit, Node::cycle, Node::go_to});
      });
    if (!gains || leaves) return warnings_.resize(warned), false;
    if (directive) region_.sharing.add(file_, *directive);
    phase.kind = is_loop ? Phase::host_loop : Phase::host_if;
    phase.innermost = &node;
    return true;
  }

  /// Programs for OpenACC count on the compiler's finding their reductions.
  void check_scalars(Phase &phase) const {
    const Nodes code = phase.iteration();
    Sharing inside;
    for (const Node *node : code)
      walk(*node, [&](const Node &part) {
        if (const Directive *directive = file_.directive_of(part)) inside.add(file_, *directive);
      });
    const Symbols written = written_in(file_, code), in_atomics = written_atomically(file_, code);
    for (const std::int32_t variable : Flow(file_, code).read_before_set) {
      const Symbol &symbol = file_.symbol(variable);
      const auto is_named = [&](const Sharing &sharing) {
        return sharing.privates.count(variable) + sharing.firstprivates.count(variable) +
                   sharing.reductions.count(variable) + sharing.shared.count(variable) !=
               0;
      };
      // A thread's own variable may gather what its iterations find, for the code after the loop.
      const bool is_threads =
          region_.sharing.privates.count(variable) + region_.sharing.firstprivates.count(variable) != 0;
      if (written.count(variable) == 0 || is_named(phase.sharing) || (is_named(region_.sharing) && !is_threads) ||
          (symbol.has(Symbol::in_construct) &&
           any_of(code, [&](const Node *node) { return is_within(symbol.position, *node); })))
        continue;
      if (inside.reductions.count(variable) != 0) {
        if (is_number(symbol)) phase.sharing.reductions[variable] = inside.reductions[variable];
      } else if (in_atomics.count(variable) != 0) {
        if (region_.is_openmp() && is_number(symbol) && !region_.copies_scalars() &&
            region_.mapped.count(variable) == 0)
          phase.why_serial = "it has an atomic construct on " + in_quotes(symbol.name) + ", which is not mapped";
      } else if (is_number(symbol) && (is_threads || !region_.is_openmp())) {
        const std::string operation =
            region_.sharing.firstprivates.count(variable) != 0 ? "" : reduction_in(file_, code, variable);
        if (!operation.empty()) phase.sharing.reductions[variable] = operation;
        if (operation.empty() && carries(code, variable))
          phase.why_serial = in_quotes(symbol.name) +
                             " carries a value from one iteration to the next; make it private, or a reduction";
      }
    }
  }

  /// Whether its new value depends on its old one.
  bool carries(const Nodes &code, std::int32_t variable) const {
    const auto assigns = [&](const Node &part) {
      return part.kind == Node::assignment && mentions(part.children[0], {variable}) &&
             !contains(part.children[0], {Node::element});
    };
    bool found = false;
    for (const Node *node : code)
      walk(*node, [&](const Node &part) {
        const bool tests_it =
            is_contained({Node::if_statement, Node::if_construct}, part.kind) && mentions(part.children[0], {variable});
        if (tests_it) walk(part, [&](const Node &inner) { found |= assigns(inner); });
        found |= assigns(part) && mentions(part.children[1], {variable});
      });
    return found;
  }

  void find_carried() {
    if (region_.has_one_launch()) return;
    std::map<std::int32_t, const Phase *> writers;
    Symbols written_twice, needed;
    for_each_launch(region_.phases, [&](const Phase &launch) {
      for (const std::int32_t variable : written_in(file_, launch.code()))
        if (launch.sharing.privates.count(variable) == 0 && !writers.emplace(variable, &launch).second)
          written_twice.insert(variable);
    });
    for_each_launch(region_.phases, [&](const Phase &launch) {
      const bool is_repeated = none_of(region_.phases, [&](const Phase &one) { return &one == &launch; });
      const Symbols own = written_in(file_, launch.code());
      for (const std::int32_t variable : Flow(file_, launch.code()).read_before_set)
        if (writers.count(variable) != 0 && launch.sharing.privates.count(variable) == 0 &&
            none_of(launch.indices, [&](const Loop &loop) { return loop.counter->symbol == variable; }) &&
            (writers[variable] != &launch || written_twice.count(variable) != 0 || is_repeated) &&
            // The iterations of a loop set the elements of a work array before they read them.
            (is_number(file_.symbol(variable)) || launch.kind == Phase::serial || own.count(variable) == 0))
          needed.insert(variable);
    });
    for (const std::int32_t variable : needed) {
      const Symbol &symbol = file_.symbol(variable);
      const bool is_private =
          region_.sharing.privates.count(variable) + region_.sharing.firstprivates.count(variable) != 0;
      if (is_number(symbol))
        region_.carried.insert(variable);
      else if (is_private)
        why_serial_ = "its loops share the private variable " + in_quotes(symbol.name);
    }
  }

  const File &file_;
  Region &region_;
  Symbols driven_; ///< the counters of the loops that the host runs
  std::string why_serial_;
  std::vector<std::pair<format::Location, std::string>> warnings_;
};

} // namespace

void Sharing::add(const File &file, const Directive &directive) {
  for (const Clause &clause : directive.clauses)
    for (const auto &[item, node] : zip(clause.items, clause.nodes)) {
      Symbols *list = clause.name == "private"        ? &privates
                      : clause.name == "firstprivate" ? &firstprivates
                      : clause.name == "lastprivate"  ? &lastprivates
                                                      : nullptr;
      if (!list && clause.name != "reduction") continue;
      const SmallVector<Part> parts = node ? parts_of(*node) : SmallVector<Part>();
      if (parts.size() != 1)
        fail(node ? file.location_of(*node) : format::Location(),
             in_quotes(clause.name) + " takes variables, and " + in_quotes(item) + " is not one");
      list ? void(list->insert(parts[0].name->symbol)) : void(reductions[parts[0].name->symbol] = clause.modifier);
    }
}

void Sharing::add(const File &file, const Node &concurrent) {
  for (const Node &locality : drop_begin(concurrent.children))
    for (const Node &name : locality.children)
      if (locality.kind == Node::reduce)
        reductions[name.symbol] =
            StringRef(file.tree.text).take_front(locality.begin).rsplit(':').first.rsplit('(').second.trim();
      else
        (locality.kind == Node::local        ? privates
         : locality.kind == Node::local_init ? firstprivates
                                             : shared)
            .insert(name.symbol);
}

Nodes Phase::iteration() const {
  Nodes nodes = masks;
  append_range(nodes, prefix);
  add_bounds(kept, nodes);
  append_range(nodes, body);
  return nodes;
}

Nodes Phase::code() const {
  Nodes nodes;
  add_bounds(indices, nodes);
  append_range(nodes, iteration());
  return nodes;
}

bool Unit::is_exposed(const File &file, std::int32_t variable) const {
  const Symbol &symbol = file.symbol(variable);
  return has_jumps || exposed.count(variable) != 0 || symbol.block >= 0 || !is_within(symbol.position, *node) ||
         symbol.has(Symbol::is_dummy | Symbol::is_saved | Symbol::is_target | Symbol::is_alias);
}

bool Region::copies_scalars() const {
  const Clause *rule = directive ? directive->find("defaultmap") : nullptr;
  return !directive || is_acc("kernels") || (rule && (rule->modifier == "tofrom" || rule->items[0] == "tofrom"));
}

void plan(const File &file, Region &region) { Planner(file, region).plan(); }

void for_each_launch(ArrayRef<Phase> phases, function_ref<void(const Phase &)> visit) {
  for (const Phase &phase : phases) {
    if (phase.kind != Phase::host_loop && phase.kind != Phase::host_if) {
      visit(phase);
      continue;
    }
    for_each_launch(phase.inner, visit);
    for_each_launch(phase.otherwise, visit);
  }
}

} // namespace oclcc::outline
