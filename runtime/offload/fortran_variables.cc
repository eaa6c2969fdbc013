#include "offload/fortran_variables.hpp"

#include "offload/devices.hpp"

#include <algorithm>
#include <atomic>
#include <list>
#include <set>

namespace oclkit::offload {
namespace {

using namespace format::offload;

/// Where the declared variables that are present start.
struct Declared {
  std::mutex mutex;
  std::set<std::uintptr_t> addresses;
  std::atomic<bool> has_any = false;
};
Declared &declared() {
  static auto *const known = new Declared;
  return *known;
}

void make_present(Table &table, const FortranVariable &variable, const Line &line) {
  Item item = variable.item();
  if (item.size == 0 || table.overlapping(item.begin, item.size)) return;
  item.flags = Item::to;
  enter(table, {item}, line);
  table.overlapping(item.begin, item.size)->references = Mapping::forever;
  const std::lock_guard lock(declared().mutex);
  declared().addresses.insert(item.begin);
  declared().has_any = true;
}

/// Calls `visit` for each descriptor in a variable's elements, with the start of the objects that its offsets count
/// from.
void for_each_descriptor(const FortranVariable &variable,
                         const std::function<void(const TypeLayout::Leaf &, std::uintptr_t)> &visit) {
  if (!variable.layout) return;
  variable.shape.for_each_run([&](std::uintptr_t begin, std::int64_t bytes) {
    variable.layout->for_each_leaf(0, bytes, [&](const TypeLayout::Leaf &leaf) {
      if (!leaf.is_bytes()) visit(leaf, begin);
    });
  });
}

/// A region may follow pointers too, but a clause takes only what a variable owns.
void add_components(const FortranVariable &variable, std::deque<FortranVariable> &components) {
  std::set<std::pair<std::uintptr_t, std::size_t>> seen;
  const auto add = [&](const FortranVariable &owner) {
    for_each_descriptor(owner, [&](const TypeLayout::Leaf &leaf, std::uintptr_t begin) {
      if (leaf.member.kind == MemberLayout::pointer && !variable.has(use_implicit)) return;
      const ArrayShape shape = leaf.shape(begin);
      if (shape.bytes() != 0 && seen.emplace(shape.first, shape.bytes()).second)
        components.push_back({variable.use & ~(use_declared | use_requires), variable.name, shape, leaf.target});
    });
  };
  std::size_t next = components.size();
  for (add(variable); next < components.size(); ++next) add(components[next]);
}

/// Two names for memory that is not present, which overlap in part, must get one copy.
void join_overlaps(Table &table, Items &items) {
  std::vector<Item *> absent;
  for (Item &item : items)
    if (item.has(Item::is_implicit) && !table.overlapping(item.begin, item.size)) absent.push_back(&item);
  std::sort(absent.begin(), absent.end(),
            [](const Item *a, const Item *b) { return std::pair(a->begin, b->size) < std::pair(b->begin, a->size); });
  Items joined;
  for (std::size_t first = 0, next = 0; first < absent.size(); first = next) {
    Item whole = *absent[first];
    for (next = first + 1; next < absent.size() && absent[next]->begin < whole.begin + whole.size; ++next)
      whole.size = std::max(whole.size, absent[next]->begin + absent[next]->size - whole.begin);
    whole.flags &= Item::is_implicit | Item::borrows;
    if (next - first > 1) joined.push_back(whole);
  }
  items.insert(items.begin(), joined.begin(), joined.end());
}

void check_presence(Table &table, const Item &item, bool is_array) {
  const Mapping *found = item.has(Item::is_implicit) ? table.overlapping(item.begin, item.size) : nullptr;
  if (!found || found->holds(item.begin, item.size)) return;
  if (!is_array ||
      (found->end < item.begin + item.size && table.overlapping(found->end, item.begin + item.size - found->end)))
    throw Error(item.text() + " is on the device only in " + (is_array ? "separate parts" : "part") +
                "; put all of it in one data clause");
}

} // namespace

Item FortranVariable::item() const {
  std::uint64_t flags = 0;
  for (const auto &[own, flag] : {std::pair{copy_to, Item::to},
                                  {copy_from, Item::from},
                                  {copy_always, Item::always},
                                  {use_deletes, Item::delete_},
                                  {use_requires, Item::must_be_present},
                                  {use_implicit, Item::is_implicit}})
    flags |= has(own) ? std::uint64_t{flag} : 0;
  if (section)
    return {section->shape.begin(), section->shape.begin(), section->shape.bytes(), Item::is_implicit, name, layout};
  // Only the start of an assumed-size array is known.
  if (has(use_assumed_size)) return {shape.first, shape.first, 1, Item::must_be_present | Item::is_implicit, name};
  return {shape.begin(), shape.begin(), shape.bytes(), flags, name, layout, shape.is_contiguous() ? nullptr : &shape};
}

Items list_items(Table &table, const FortranVariables &variables, std::deque<FortranVariable> &components,
                 bool may_borrow, const Line &line) {
  Items items;
  items.reserve(variables.size());
  bool has_absent = false;
  const auto add = [&](const FortranVariable &variable) {
    Item item = variable.item();
    if (item.size == 0 || item.begin == 0) return;
    const Mapping *known = table.overlapping(item.begin, item.size);
    if (!known || !known->holds(item.begin, item.size)) check_presence(table, item, variable.shape.rank != 0);
    has_absent |= !known;
    if (may_borrow && !item.layout && item.has(Item::is_implicit)) item.flags |= Item::borrows;
    items.push_back(item);
  };
  for (const FortranVariable &variable : variables) {
    if (variable.has(use_declared)) make_present(table, variable, line);
    if (variable.has(by_value | of_a_copy | of_nothing)) continue;
    add(variable);
    if (variable.layout && variable.has(use_deep | use_implicit)) add_components(variable, components);
  }
  for (const FortranVariable &component : components) add(component);
  if (has_absent && items.size() > 1) join_overlaps(table, items);
  return items;
}

void attach_components(Table &table, const FortranVariable &variable) {
  std::set<std::pair<std::uintptr_t, const TypeLayout *>> seen;
  for (std::list<FortranVariable> waiting{variable}; !waiting.empty(); waiting.pop_front())
    for_each_descriptor(waiting.front(), [&](const TypeLayout::Leaf &leaf, std::uintptr_t begin) {
      const Mapping *holder = table.overlapping(begin + leaf.host_offset, 1);
      if (!holder) return;
      if (!holder->layout)
        throw Error(
            variable.item().text() +
            " is on the device as mere bytes, but has allocatable or pointer components; name it in a data clause");
      const auto [block, offset] = holder->at(begin + leaf.host_offset);
      const ArrayShape shape = leaf.shape(begin);
      const Mapping *target = shape.bytes() == 0 ? nullptr : table.overlapping(shape.begin(), shape.bytes());
      const Place place = target ? target->at(shape.first) : Place();
      const bool changes = target ? block->attach(offset, place, table.address_of(place)) : block->detach(offset);
      table.changes += changes;
      if (const std::string bytes = changes ? leaf.translate(begin) : ""; changes)
        block->write(offset, bytes.data(), static_cast<std::int64_t>(bytes.size()));
      if (target && leaf.target && seen.emplace(shape.first, leaf.target).second)
        waiting.push_back({0, variable.name, shape, leaf.target});
    });
}

void forget_declared(void *memory) {
  if (!declared().has_any.load(std::memory_order_relaxed)) return;
  const auto address = reinterpret_cast<std::uintptr_t>(memory);
  std::unique_lock lock(declared().mutex);
  const auto entry = declared().addresses.extract(address);
  lock.unlock();
  for (Table *table : entry ? open_tables() : std::vector<Table *>()) {
    const std::lock_guard table_lock(table->mutex);
    if (const Mapping *mapping = table->overlapping(address, 1)) table->remove(*mapping);
  }
}

} // namespace oclkit::offload
