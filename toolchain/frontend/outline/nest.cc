// Which loops of a nest become indices: those that are marked, and those whose iterations are seen to be independent.
#include "frontend/outline/region.hpp"

#include <llvm/ADT/SetOperations.h>

namespace oclcc::outline {
namespace {

/// A loop of the nest, with what stands before it in the one around it.
struct Level {
  const Node *construct;
  const Directive *directive;
  Nodes prefix;
};

class Nest {
public:
  Nest(const File &file, const Region &region, const Node &outermost, const Directive *directive)
      : file_(file), region_(region), changing_(written_in(file, &outermost)), levels_{{&outermost, directive, {}}} {
    while (descend()) continue;
  }

  std::string fill(Phase &phase) {
    if (any_of(loops_of(*levels_[0].construct), [&](const Loop &loop) { return varies(loop, true); }))
      return "it changes what its own bounds depend on";
    const Node *first_kept = nullptr;
    std::string why;
    Phase trial = phase;
    trial.sharing.reductions = region_.sharing.reductions;
    for (const Level &level : levels_) {
      Sharing own;
      if (level.directive) own.add(file_, *level.directive);
      const Node *concurrent = concurrent_of(*level.construct);
      if (concurrent) own.add(file_, *concurrent);
      const bool is_marked = concurrent || (--collapsed_ > 0) || marks(level.directive);
      append_range(trial.prefix, level.prefix);
      const std::vector<Loop> loops = loops_of(*level.construct);
      if ((first_kept && (!trial.prefix.empty() || concurrent)) ||
          trial.indices.size() + loops.size() > format::max_indices ||
          any_of(written_in(file_, trial.prefix), [&](std::int32_t one) { return own.reductions.count(one) != 0; }))
        break;
      trial.sharing.reductions.insert(own.reductions.begin(), own.reductions.end());
      const Nodes code = first_kept ? Nodes{first_kept} : block_of(*level.construct);
      std::string obstacle = is_marked && !first_kept ? "" : obstacle_to(level, code, trial.sharing, own);
      if (obstacle.empty() && first_kept) obstacle = obstacle_to(level, block_of(*level.construct), trial.sharing, own);
      if (&level == levels_.data()) why = obstacle;
      if (!obstacle.empty()) {
        if (!first_kept) first_kept = level.construct;
        trial.kept.push_back(loops[0]);
        continue;
      }
      append_range(trial.indices, loops);
      if (concurrent)
        if (const Node *mask = child(concurrent->children[0], Node::expression);
            mask && mask->begin > loops.back().last->begin)
          trial.masks.push_back(mask);
      if (level.directive) trial.sharing.add(file_, *level.directive);
      if (concurrent) trial.sharing.add(file_, *concurrent);
      trial.is_concurrent |= concurrent != nullptr;
      trial.innermost = level.construct;
      trial.body = block_of(*level.construct);
      phase = trial;
    }
    order_by_subscripts(phase);
    return phase.indices.empty() ? why : "";
  }

private:
  bool marks(const Directive *directive) {
    if (!directive || directive->has("seq") || directive->has("auto") || directive->has("safelen") ||
        (region_.is_acc("kernels") && !directive->has("independent")))
      return false;
    collapsed_ = directive->has("tile") ? static_cast<int>(directive->find("tile")->items.size()) : 1;
    to_integer(directive->value("collapse", ""), collapsed_);
    return true;
  }

  std::string obstacle_to(const Level &level, const Nodes &code, Sharing &sharing, const Sharing &own) const {
    const Loop loop = loops_of(*level.construct)[0];
    if (level.directive && level.directive->has("seq")) return "seq";
    if (&level == levels_.data() && !region_.is_acc("kernels") && !(level.directive && level.directive->has("auto")))
      return "seq";
    int first = 0, last = 0;
    if (&level != levels_.data() && to_integer(file_.text_of(*loop.first), first) &&
        to_integer(file_.text_of(*loop.last), last) && last - first < 8)
      return "it is short";
    Symbols exempt = own.privates;
    set_union(exempt, make_first_range(sharing.reductions));
    // Only the sums of integers are the same in any order.
    std::map<std::int32_t, std::string> found;
    for (const std::int32_t variable : sharing.reductions.empty() && &level == levels_.data() ? changing_ : Symbols())
      if (const std::string operation = reduction_in(file_, code, variable);
          !operation.empty() && (operation != "+" || file_.symbol(variable).category == "integer"))
        exempt.insert(found.emplace(variable, operation).first->first);
    std::string why = find_dependence(file_, code, loop.counter->symbol, exempt,
                                      [&](std::int32_t one) { return region_.unit.is_exposed(file_, one); });
    if (why.empty()) sharing.reductions.merge(found);
    return why;
  }

  /// With `certainly`, it does not count that a procedure might change an argument.
  bool varies(const Loop &loop, bool certainly) const {
    Nodes bounds{loop.first, loop.last};
    if (loop.step) bounds.push_back(loop.step);
    return any_of(uses_in(file_, bounds), [&](const Use &read) {
      if (changing_.count(read.root()) == 0 ||
          (read.inquiry && all_of(read.parts, [](const Part &part) { return part.subscripts.empty(); })))
        return false;
      const std::string names = names_of(file_, read);
      return (!certainly && file_.symbol(read.root()).has(Symbol::in_construct)) ||
             any_of(uses_in(file_, levels_[0].construct), [&](const Use &write) {
               const std::string others = names_of(file_, write);
               return write.writes && !(certainly && (write.reads || read.inquiry)) &&
                      (StringRef(names).starts_with(others) || StringRef(others).starts_with(names));
             });
    });
  }

  bool is_preparation(const Node &construct, const Symbols &written_later) const {
    const Node &assignment = content_of(construct);
    if (assignment.kind != Node::assignment || assignment.children[0].rank != 0) return false;
    const SmallVector<Part> target = parts_of(assignment.children[0]);
    bool calls = false;
    walk(assignment, [&](const Node &part) {
      calls |= part.kind == Node::call && !file_.symbol(part.children[0]).has(Symbol::is_intrinsic);
    });
    return target.size() == 1 && target[0].subscripts.empty() && !calls && !mentions(assignment, written_later) &&
           !mentions(assignment.children[1], {target[0].name->symbol}) &&
           none_of(uses_in(file_, &assignment), [&](const Use &use) { return may_alias(file_, use, use); });
  }

  bool descend() {
    const Node &outer = *levels_.back().construct;
    Nodes block = block_of(outer);
    while (!block.empty() &&
           (file_.directive_of(*block.back()) ? file_.directive_of(*block.back())->is_end
                                              : content_of(*block.back()).kind == Node::continue_statement))
      block.pop_back();
    if (block.empty() || content_of(*block.back()).kind != Node::do_construct) return false;
    Level inner{&content_of(*block.pop_back_val()), nullptr, {}};
    if (!block.empty() && file_.directive_of(*block.back()) && file_.directive_of(*block.back())->is_for_loop())
      inner.directive = file_.directive_of(*block.pop_back_val());
    const std::vector<Loop> loops = loops_of(*inner.construct);
    const Symbols written = written_in(file_, inner.construct);
    bool leaves = false;
    const Node *name = child(inner.construct->children[0], Node::name);
    walk(*inner.construct, [&](const Node &part) {
      const bool is_named = is_contained({Node::cycle, Node::exit}, part.kind) && !part.children.empty();
      leaves |=
          part.kind == Node::go_to || (is_named && (!name || file_.text_of(*name) != file_.text_of(part.children[0])));
    });
    if (loops.empty() || leaves || any_of(loops, [&](const Loop &loop) { return varies(loop, false); }) ||
        !all_of(block, [&](const Node *construct) { return is_preparation(*construct, written); }))
      return false;
    inner.prefix = block;
    levels_.push_back(inner);
    return true;
  }

  /// The fastest index should be the first subscript.
  void order_by_subscripts(Phase &phase) const {
    DenseMap<std::int32_t, std::pair<double, double>> places;
    for (const Use &use : uses_in(file_, phase.body))
      for (const Part &part : use.parts)
        for (const auto &[position, subscript] : enumerate(part.subscripts))
          for (const Loop &loop : phase.indices)
            if (mentions(subscript, {loop.counter->symbol}))
              places[loop.counter->symbol].first += static_cast<double>(position),
                  ++places[loop.counter->symbol].second;
    const auto place = [&](const Loop &loop) {
      const auto [sum, count] = places.lookup(loop.counter->symbol);
      return count == 0 ? 99 : sum / count;
    };
    stable_sort(phase.indices, [&](const Loop &a, const Loop &b) { return place(a) > place(b); });
  }

  const File &file_;
  const Region &region_;
  Symbols changing_;
  SmallVector<Level> levels_;
  int collapsed_ = 0; ///< how many loops the last directive has yet to cover, with the present one
};

} // namespace

const Node *concurrent_of(const Node &do_construct) { return child(do_construct.children[0], Node::concurrent); }

std::vector<Loop> loops_of(const Node &do_construct) {
  const Node *concurrent = concurrent_of(do_construct);
  std::vector<Loop> loops;
  for (const Node &control : (concurrent ? concurrent->children[0] : do_construct.children[0]).children)
    if (const Node *part = control.children.data(); control.kind == Node::bounds || control.kind == Node::control)
      loops.push_back({part, part + 1, part + 2, control.children.size() > 3 ? part + 3 : nullptr});
  return loops;
}

std::string find_indices(const File &file, const Region &region, const Node &outermost, const Directive *directive,
                         Phase &phase) {
  if (loops_of(outermost).empty()) return directive || region.is_acc("kernels") ? "it has no counter" : "seq";
  return Nest(file, region, outermost, directive).fill(phase);
}

} // namespace oclcc::outline
