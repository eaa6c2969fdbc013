#include "frontend/outline/variables.hpp"

#include "format/fortran_offload.hpp"
#include "frontend/outline/layout.hpp"
#include "frontend/outline/work_space.hpp"
#include "support/diagnostics.hpp"

#include <llvm/ADT/SetOperations.h>

namespace oclcc::outline {
namespace {

using namespace format::offload;

bool is_c_pointer(const File &file, const Symbol &variable) {
  return variable.rank() == 0 && file.symbol(variable.type).name == "__builtin_c_ptr";
}

class VariableFinder {
public:
  VariableFinder(const File &file, const Region &region, const Phase &phase, Variables &found)
      : file_(file), region_(region), phase_(phase), found_(found), code_(phase.code()) {
    for (size_t next = 0; next < code_.size(); ++next)
      walk(*code_[next], [&](const Node &part) { add_procedure(part); });
    uses_ = uses_in(file, code_);
    for (const auto *loops : {&phase.indices, &phase.kept})
      for (const Loop &loop : *loops) uses_.push_back({{{loop.counter, {}}}, false, true, true, true});
    for (const Use &use : uses_)
      if (use.writes) written_.insert(use.root());
    set_union(written_, written_in(file, code_));
    for (const Use &use : uses_) add(use);
    find_sharing();
    for (Variable &variable : found.list) choose(variable);
  }

private:
  void add_procedure(const Node &name) {
    if (name.kind != Node::name || file_.symbol(name).kind != Symbol::procedure || !seen_.insert(name.symbol).second)
      return;
    for (const Unit *unit = &region_.unit; unit && !unit->is_module(); unit = unit->host) {
      const auto add_if_named = [&](const Node &procedure, const Node *own) {
        if (own && file_.text_of(*own) == file_.text_of(name))
          code_.push_back(found_.procedures.emplace_back(&procedure));
      };
      if (const Node *part = child(*unit->node, Node::internal_part))
        for (const Node &procedure : drop_begin(part->children))
          add_if_named(procedure, child(procedure.children[0], Node::name));
      for (const Node &statement : child(*unit->node, Node::specification_part)->children)
        if (const Node *function = child(statement, Node::statement_function))
          add_if_named(statement, function->children.data());
    }
  }

  bool is_own(const Symbol &symbol) const {
    const auto declares = [&](const Node *node) { return is_within(symbol.position, *node); };
    return any_of(found_.procedures, declares) || (symbol.has(Symbol::in_construct) && any_of(code_, declares));
  }

  /// How many parts the host can follow. That spares the device the descriptors on the way.
  size_t fixed_parts(const Use &use) const {
    Symbols changing = written_;
    set_union(changing, region_.carried);
    size_t count = 1;
    for (; count < use.parts.size() && !is_listed(use.root()); ++count) {
      const Part &part = use.parts[count - 1];
      const Symbol &symbol = file_.symbol(*part.name);
      const auto is_fixed = [&](const Node &subscript) {
        return subscript.kind == Node::expression && subscript.rank == 0 && !mentions(subscript, changing) &&
               !contains(subscript, {Node::call, Node::element});
      };
      if (is_plain(file_, symbol) || part.subscripts.size() != symbol.rank() || !all_of(part.subscripts, is_fixed) ||
          !is_contained({Symbol::variable, Symbol::unknown}, file_.symbol(*use.parts[count].name).kind))
        break;
    }
    return count;
  }

  bool is_listed(std::int32_t variable) const {
    return any_of(std::array{&region_.sharing, &phase_.sharing}, [&](const Sharing *sharing) {
      return sharing->privates.count(variable) + sharing->firstprivates.count(variable) != 0;
    });
  }

  /// An assignment counts only if the host cannot have allocated it, since the device's heap is slow.
  bool is_allocated_here(std::int32_t variable) const {
    const Symbol &symbol = file_.symbol(variable);
    if (!is_listed(variable) || !symbol.has(Symbol::is_allocatable)) return false;
    bool found = false;
    for (const Node *node : code_)
      walk(*node,
           [&](const Node &part) { found |= part.kind == Node::allocation && mentions(part.children[0], {variable}); });
    Nodes unit{child(*region_.unit.node, Node::execution_part)};
    if (const Node *procedures = child(*region_.unit.node, Node::internal_part)) unit.push_back(procedures);
    const auto is_set_elsewhere = [&](const Use &use) {
      return use.root() == variable && use.writes &&
             none_of(code_, [&](const Node *node) { return is_within(use.parts[0].name->begin, *node); });
    };
    return found || (!symbol.has(Symbol::is_dummy) && is_within(symbol.position, *region_.unit.node) &&
                     none_of(uses_in(file_, unit), is_set_elsewhere));
  }

  void check(const Use &use, const Object &object) const {
    const Symbol &symbol = *object.symbol;
    const format::Location where = file_.location_of(*use.parts[0].name);
    const bool may_be_foreign =
        file_.may_be_foreign(use.root()) && written_in(file_, region_.unit.node).count(use.root()) == 0;
    if (symbol.kind == Symbol::unknown || may_be_foreign)
      fail(where, "the device's compiler does not know " + in_quotes(object.text) +
                      "; if it is from a module that oclkit-fc has not compiled, copy it to a local variable before "
                      "the region");
    if (!element_size(file_, symbol))
      fail(where, "a region cannot use all of " + in_quotes(object.text) +
                      ", whose type is or has a polymorphic part, a string of deferred length, or a part that only "
                      "gfortran knows; name its components");
  }

  void add(const Use &use) {
    if (is_own(file_.symbol(use.root()))) return;
    const ArrayRef<Part> parts = ArrayRef(use.parts).take_front(fixed_parts(use));
    const Object object = Object::of(file_, parts);
    const std::string key = std::to_string(use.root()) + object.text.substr(parts[0].name->end - parts[0].name->begin);
    const auto [known, is_new] = positions_.try_emplace(key, found_.list.size());
    if (is_new) {
      check(use, object);
      found_.list.push_back({object, use.root(), name_for(object), object.text});
      found_.list.back().is_allocated_here = is_allocated_here(use.root());
    }
    Variable &variable = found_.list[known->second];
    variable.is_read |= use.reads, variable.is_written |= use.writes, variable.is_counter |= use.is_counter;
    found_.replacements[parts[0].name->begin] = {parts.back().name->end, variable.name};
    if (!use.inquiry || variable.is_allocated_here || file_.symbol(use.inquiry->children[0]).name != "allocated" ||
        parts.size() != use.parts.size())
      return;
    StringRef rest = StringRef(file_.tree.text).drop_front(use.inquiry->children[0].end).ltrim().drop_front();
    split_list(rest, ',', &rest);
    found_.replacements[use.inquiry->children[0].begin] = {
        static_cast<std::uint32_t>(rest.data() - file_.tree.text.data()), "(" + variable.name + "_b_(0) /= 0)"};
  }

  /// A name of the kernel's own must hide neither what `use` brings nor an intrinsic that the kernel needs.
  std::string name_for(const Object &object) {
    std::string name = object.symbol->name.substr(0, 50);
    const bool keeps =
        object.root == object.symbol && !object.root->has(Symbol::in_module) &&
        !is_contained({"lbound", "ubound", "huge", "merge", "max", "min", "any", "transfer"}, StringRef(name));
    if (!keeps || !names_.insert(name).second) name += "_" + std::to_string(found_.list.size()) + "_";
    return name;
  }

  /// The variables that only inner loops use, and have as private, are the kernel's own.
  void find_sharing() {
    sharing_ = phase_.sharing;
    for (const auto &[to, from] : {std::pair{&sharing_.privates, &region_.sharing.privates},
                                   {&sharing_.firstprivates, &region_.sharing.firstprivates}})
      for (const std::int32_t variable : *from)
        if (region_.carried.count(variable) == 0) to->insert(variable);
    if (phase_.kind == Phase::serial) sharing_.reductions = region_.sharing.reductions;
    std::map<std::int32_t, Nodes> scopes;
    const auto scan = [&](ArrayRef<const Node *> block) {
      for (const auto &[position, construct] : enumerate(block)) {
        Sharing inner;
        const Directive *directive = file_.directive_of(*construct);
        const bool is_for_loop = directive && directive->is_for_loop() && position + 1 < block.size();
        if (directive) inner.add(file_, *directive);
        for (const std::int32_t variable : inner.privates)
          is_for_loop ? scopes[variable].push_back(block[position + 1])
                      : append_range(scopes[variable], block.drop_front(position));
        if (phase_.kind == Phase::serial) set_union(reduced_inside_, make_first_range(inner.reductions));
      }
    };
    scan(phase_.body);
    for (const Node *node : phase_.body) walk(*node, [&](const Node &part) { scan(block_of(part)); });
    for (const auto &[variable, loops] : scopes) {
      const auto outside = find_if(uses_, [&, variable = variable, loops = loops](const Use &use) {
        return use.root() == variable &&
               none_of(loops, [&](const Node *loop) { return is_within(use.parts[0].name->begin, *loop); });
      });
      if (outside == uses_.end())
        sharing_.privates.insert(variable);
      else if (!is_number(file_.symbol(variable)) && sharing_.privates.count(variable) == 0)
        fail(file_.location_of(*outside->parts[0].name),
             in_quotes(file_.symbol(variable).name) +
                 " is private in an inner loop and shared here, which is not supported; use two variables");
    }
  }

  /// Whether each iteration of a `do concurrent` must have its own. If it may have to but cannot, they run in order.
  bool is_work_space(const Variable &variable) const {
    const auto is_its = [&](const Use &use) {
      const auto found = found_.replacements.find(use.parts[0].name->begin);
      return found != found_.replacements.end() && found->second.text == variable.name;
    };
    const auto may_point_it = [&](const Use &use) {
      return is_its(use) && use.writes && !use.sets && use.parts.back().subscripts.empty() &&
             file_.symbol(*use.parts.back().name).has(Symbol::is_pointer);
    };
    if (!phase_.is_concurrent || !variable.is_read || any_of(uses_, may_point_it)) return false;
    Symbols indices;
    for (const Loop &loop : phase_.indices) indices.insert(loop.counter->symbol);
    const Usage usage = find_usage(file_, code_, indices, is_its);
    const bool can_be_copied =
        is_plain(file_, *variable.symbol) && !variable.symbol->has(Symbol::is_assumed_size | Symbol::is_pointer) &&
        none_of(found_.list,
                [&](const Variable &other) { return StringRef(variable.text).starts_with(other.text + "%"); });
    if (usage == Usage::unknown || (usage == Usage::work_space && !can_be_copied))
      found_.why_serial =
          in_quotes(variable.spelling) + " may be each iteration's work space; make it 'shared' or 'local'";
    return usage == Usage::work_space && can_be_copied;
  }

  void choose(Variable &variable) const {
    const std::int32_t number = variable.root_number;
    const Symbol &symbol = *variable.symbol;
    const auto is_in = [&](const auto &list) { return !variable.is_path() && list.count(number) != 0; };
    const bool is_small = (is_number(symbol) || is_c_pointer(file_, symbol)) && symbol.size <= 16 &&
                          !symbol.has(Symbol::is_allocatable | Symbol::is_pointer);
    const bool is_atomic = atomic_.count(number) != 0, in_parallel = phase_.kind != Phase::serial;
    const bool is_carried = is_in(region_.carried);
    if (is_carried && has_own_copy(file_, region_, number))
      variable.text = carried_name(number), variable.conditions.clear();
    const Clause *rule = region_.directive ? region_.directive->find("default") : nullptr;
    const bool must_be_present = rule && rule->items[0] == "present" && !is_number(symbol) && is_plain(file_, symbol);
    const std::int32_t shared = by_address | use_implicit | variable.own_use() | (must_be_present ? use_requires : 0) |
                                copy_to | (variable.is_written ? copy_from : 0);
    const bool is_read_later =
        region_.mapped.count(number) != 0 || (region_.copies_scalars() && region_.unit.exposed.count(number) != 0);
    // A directive makes its loop's counters private, but `kernels` may have found the loop by itself.
    const bool keeps_last = is_in(sharing_.lastprivates) ||
                            (variable.is_counter && in_parallel && is_read_later && region_.is_acc("kernels") &&
                             !symbol.has(Symbol::in_construct) && !is_in(sharing_.privates));
    const bool is_only_counter = variable.is_counter && !variable.is_path() &&
                                 (in_parallel || !(is_carried || is_read_later)) && !keeps_last &&
                                 (is_index(number) || flow_.read_before_set.count(number) == 0);
    if (is_in(sharing_.reductions) && !(is_in(sharing_.privates) && !is_carried)) {
      variable.use = shared | copy_from;
      if (in_parallel) variable.use |= without_gaps, variable.reduction = sharing_.reductions.at(number);
    } else if ((is_in(sharing_.privates) && !is_in(sharing_.lastprivates)) || is_only_counter) {
      variable.is_local = true;
      if (!symbol.has(Symbol::is_pointer) &&
          (variable.is_allocated_here || symbol.size == Symbol::varies || is_contained(symbol.upper, Symbol::varies) ||
           is_contained(symbol.lower, Symbol::varies)))
        variable.use = by_address | of_nothing;
      // Its components start as the host has allocated them.
      if (!symbol.has(Symbol::is_pointer) && !variable.is_allocated_here && has_allocatables(file_, symbol))
        variable.use = by_address | use_deep | copy_to;
    } else if (keeps_last) {
      variable.use = shared | copy_from, variable.is_local = true, variable.result = Variable::Result::if_last;
      if (region_.is_openmp() && is_small && region_.mapped.count(number) == 0 && !region_.copies_scalars() &&
          !is_carried && !region_.directive->has("lastprivate"))
        variable.use = by_value, variable.is_local = false, variable.result = Variable::Result::none;
    } else if (is_in(sharing_.firstprivates)) {
      variable.use = is_small ? by_value : by_address | of_a_copy;
      variable.is_local = !is_small && variable.is_written && in_parallel;
    } else {
      const bool is_mapped = is_carried || region_.mapped.count(number) != 0 || variable.root->has(Symbol::is_declared);
      const bool is_shared = !is_small || is_mapped || variable.is_path() || region_.copies_scalars() ||
                             is_in(reduced_inside_) || (is_atomic && !region_.is_openmp());
      const bool takes_value = is_small && !variable.is_written && (!is_mapped || variable.is_path());
      variable.use = !is_shared ? by_value : takes_value ? by_value | by_present_value : shared;
      if (!is_shared || !variable.is_written || !in_parallel || !phase_.why_serial.empty() || is_atomic ||
          is_in(sharing_.shared) || !(is_small ? variable.is_read || !region_.is_openmp() : is_work_space(variable)))
        return;
      // Each iteration has its own, so that it reads back what it has set.
      variable.is_local = true;
      const bool is_needed = is_mapped || variable.is_path() || region_.unit.is_exposed(file_, number);
      const bool is_always_set =
          !variable.is_path() && flow_.set.count(number) != 0 &&
          none_of(code_, [](const Node *node) { return contains(*node, {Node::cycle, Node::go_to}); }) &&
          phase_.masks.empty();
      variable.result = !is_needed      ? Variable::Result::none
                        : is_always_set ? Variable::Result::if_last
                                        : Variable::Result::if_changed;
      if (!is_needed) variable.use = is_small ? by_value : shared & ~copy_from;
      if (!is_needed && is_small) variable.is_local = false;
    }
  }

  bool is_index(std::int32_t variable) const {
    return any_of(concat<const Loop>(phase_.indices, phase_.kept),
                  [&](const Loop &loop) { return loop.counter->symbol == variable; });
  }

  const File &file_;
  const Region &region_;
  const Phase &phase_;
  Variables &found_;
  Nodes code_;
  const Flow flow_{file_, phase_.iteration()};
  const Symbols atomic_ = written_atomically(file_, code_);
  std::vector<Use> uses_;
  Symbols seen_, written_, reduced_inside_;
  Sharing sharing_;
  StringMap<size_t> positions_;
  StringSet<> names_;
};

} // namespace

Variables::Variables(const File &file, const Region &region, const Phase &phase) {
  VariableFinder(file, region, phase, *this);
}

bool Variable::has_data() const { return use != 0 && (use & of_nothing) == 0; }

directives::Capture Variable::capture(const File &file) const {
  using directives::Capture;
  const bool is_pointer = symbol->has(Symbol::is_pointer),
             is_contiguous = rank == 0 || symbol->has(Symbol::is_contiguous | Symbol::is_allocatable);
  const bool has_descriptor = has_data() && reduction.empty() && (is_pointer || !is_contiguous);
  return {text,
          (use & by_value) != 0 ? Capture::value
          : has_descriptor      ? Capture::descriptor
                                : Capture::address,
          std::max<std::int64_t>(*element_size(file, *symbol), 0),
          rank,
          type_code(*symbol),
          is_pointer ? Capture::pointer : Capture::plain,
          symbol->has(Symbol::is_optional) && !is_local,
          is_contiguous};
}

bool has_own_copy(const File &file, const Region &region, std::int32_t variable) {
  const Sharing &sharing = region.sharing;
  bool is_reduced = sharing.reductions.count(variable) != 0;
  for_each_launch(region.phases, [&](const Phase &launch) {
    is_reduced |= !region.is_openmp() && launch.sharing.reductions.count(variable) != 0;
  });
  return sharing.privates.count(variable) + sharing.firstprivates.count(variable) != 0 ||
         !(is_reduced || region.copies_scalars() || region.mapped.count(variable) != 0 ||
           file.symbol(variable).has(Symbol::is_declared));
}

} // namespace oclcc::outline
