// The host's code for a construct starts it, passes its variables one by one, and then says what to do with them.
#include "offload/fortran_constructs.hpp"

#include "launch/session.hpp"
#include "offload/regions.hpp"

#include <cstring>

extern "C" __attribute__((weak)) void _gfortran_flush_i4(const std::int32_t *unit);

// NOLINTBEGIN(performance-no-int-to-ptr)
namespace oclkit::offload {

std::atomic<bool> is_host_chosen = false;

namespace {

using namespace format::offload;

struct Construct {
  Line line{};
  int device = 0;
  Table *table = nullptr; ///< null if it runs on the host
  FortranVariables passed, held;
  std::deque<FortranVariable> components, launch_components;
  Items items; ///< those that it holds
  std::vector<std::pair<std::uintptr_t, std::string>> saved;

  bool may_borrow() const { return core::Access::session(table->device)->device().runs_machine_code(); }
};

/// The constructs that the thread is in, and those whose memory the next may use.
thread_local std::deque<Construct> constructs;
thread_local std::size_t depth = 0;

Construct &innermost() { return constructs[depth - 1]; }

bool borrows(Table &table, const Items &items) {
  return std::any_of(items.begin(), items.end(), [&](const Item &item) {
    const Mapping *mapping = item.has(Item::borrows) ? table.overlapping(item.begin, item.size) : nullptr;
    return mapping && mapping->is_borrowed;
  });
}

void read_value(Table &table, const FortranVariable &variable, void *value) {
  const std::int64_t size = variable.shape.element_size;
  const Mapping *mapping = variable.has(by_present_value) ? table.overlapping(variable.shape.first, size) : nullptr;
  if (const Place place = mapping ? mapping->at(variable.shape.first) : Place())
    place.block->peek(place.offset, value, size);
  else if (variable.shape.first != 0)
    std::memcpy(value, reinterpret_cast<const void *>(variable.shape.first), size);
}

void add_value(Table &table, const FortranVariable &variable, Values &words) {
  std::uint64_t value[2] = {};
  read_value(table, variable, value);
  words.push_back({value[0]});
  if (variable.shape.element_size > 8) words.push_back({value[1]});
}

Place private_copy(Table &table, const FortranVariable &variable, const Line &line) {
  Item item = variable.item();
  if (variable.layout)
    throw Error(item.text() + " has allocatable or pointer components, so it cannot be 'firstprivate'");
  const Mapping copy_of_it{
      item.begin, item.begin + item.size, {std::make_shared<Block>(table.device, table.era, item.size)}};
  copy(copy_of_it, item, true, line);
  return copy_of_it.at(variable.shape.first);
}

void add_address(Table &table, const FortranVariable &variable, const Line &line, Values &words) {
  const ArrayShape &shape = variable.shape;
  const Item item = variable.item();
  if (variable.has(without_gaps) && item.gaps) throw Error(item.text() + " is reduced, so it must be contiguous");
  const bool has_data = item.size != 0 && item.begin != 0 && !variable.has(of_nothing);
  const Mapping *mapping = has_data && !variable.has(of_a_copy) ? table.overlapping(item.begin, item.size) : nullptr;
  words.push_back({0, mapping ? mapping->at(shape.first) : has_data ? private_copy(table, variable, line) : Place()});
  const auto on_device = [&](std::int64_t bytes) -> std::uint64_t {
    return variable.layout ? bytes / variable.layout->host_size * variable.layout->device_size : bytes;
  };
  words.push_back({on_device(shape.element_size)});
  for (std::int64_t d = 0; d < shape.rank; ++d) {
    const auto [lower, extent, stride] = shape.dimensions[d];
    words.insert(words.end(), {{static_cast<std::uint64_t>(lower)},
                               {static_cast<std::uint64_t>(extent)},
                               {on_device(extent > 1 ? stride : shape.element_size)}});
  }
}

/// Memory that the program has had the address of stands for itself.
void find_device_addresses(Table &table, FortranVariables &variables) {
  for (FortranVariable &variable : variables)
    if (variable.has(by_address) && table.at_address(variable.shape.first) &&
        !table.overlapping(variable.shape.first, 1))
      variable.use = by_address | of_nothing | use_on_host;
}

/// Other sections of an array may be present too, as when each host thread has its own.
void find_sections(Construct &construct) {
  for (FortranVariable &variable : construct.passed) {
    const std::string_view name(variable.name, std::strlen(variable.name) - 1);
    const auto is_section = [&](const FortranVariable &held) {
      return std::strncmp(held.name, name.data(), name.size()) == 0 && held.name[name.size()] == '(';
    };
    if (variable.has(use_implicit) && std::count_if(construct.held.begin(), construct.held.end(), is_section) == 1)
      variable.section = &*std::find_if(construct.held.begin(), construct.held.end(), is_section);
  }
}

void run(Construct &construct, const LinkedRegion &region, Wishes wishes) {
  Table &table = *construct.table;
  const bool prints = (region.description->usual.flags & is_quiet) == 0;
  // gfortran has a buffer of its own for what the host prints.
  if (prints && _gfortran_flush_i4) _gfortran_flush_i4(nullptr);
  std::unique_lock lock(table.mutex);
  find_device_addresses(table, construct.passed);
  if (!construct.held.empty()) find_sections(construct);
  std::deque<FortranVariable> &components = construct.launch_components;
  components.clear();
  const Items items = list_items(table, construct.passed, components, construct.may_borrow(), construct.line);
  enter(table, items, construct.line);
  char room[8192];
  std::pmr::monotonic_buffer_resource memory(room, sizeof room);
  Values words(&memory);
  words.reserve(8 * construct.passed.size());
  for (const FortranVariable &variable : construct.passed) {
    if (!variable.has(by_value | by_address)) continue;
    words.push_back({variable.shape.first != 0});
    const std::size_t address = words.size();
    variable.has(by_value) ? add_value(table, variable, words) : add_address(table, variable, construct.line, words);
    if (variable.has(use_on_host)) words[address].word = variable.shape.first;
    if (variable.layout && !variable.has(of_nothing)) attach_components(table, variable);
  }
  wishes.may_queue = !borrows(table, items);
  run_region(table, lock, construct.device, region, words, wishes);
  leave(table, items, construct.line);
  if (prints) std::fflush(nullptr);
}

/// OpenACC counts what `enter data` has made present apart from what constructs hold.
void count_apart(Table &table, Items &items, bool enters) {
  const std::uint64_t construct = ++table.constructs;
  const auto is_spared = [&](Item &item) {
    Mapping *mapping = table.overlapping(item.begin, item.size);
    if (!mapping || mapping->references == Mapping::forever) return false;
    const bool is_first = std::exchange(mapping->counted_by, construct) != construct;
    if (is_first && !enters && mapping->entered == 0) return mapping->counted_by = 0, true;
    if (is_first && item.has(Item::delete_)) mapping->references -= std::exchange(mapping->entered, 1) - 1;
    if (is_first) mapping->entered += enters ? 1 : -1;
    item.flags &= ~std::uint64_t{Item::delete_};
    return false;
  };
  items.erase(std::remove_if(items.begin(), items.end(), is_spared), items.end());
}

void move(Table &table, Move what, const FortranVariables &variables, const Line &line) {
  const std::lock_guard lock(table.mutex);
  std::deque<FortranVariable> components;
  Items items = list_items(table, variables, components, false, line);
  if (what == Move::update) return update(table, items, line);
  if (what == Move::enter || what == Move::enter_counted) enter(table, items, line);
  if (what == Move::enter_counted || what == Move::leave_counted)
    count_apart(table, items, what == Move::enter_counted);
  if (what == Move::leave || what == Move::leave_counted) leave(table, items, line);
}

void pass(const FortranVariable &variable) {
  Construct &construct = innermost();
  if (!variable.has(use_on_host)) return construct.passed.push_back(variable);
  if (variable.has(use_assumed_size)) return;
  variable.shape.for_each_run([&](std::uintptr_t begin, std::int64_t bytes) {
    construct.saved.emplace_back(begin, std::string(reinterpret_cast<const char *>(begin), bytes));
  });
}

} // namespace

void move_variables(Move what, const FortranVariables &variables, const Line &line) {
  if (const std::optional<int> device = is_host_chosen ? std::nullopt : device_for(-1))
    move(table_of(*device), what, variables, line);
}

OCLKIT_OPENMP void oclkit_start_(const char *line, const std::int32_t &condition, const std::int64_t &given,
                                 std::int32_t &runs) {
  if (depth++ == constructs.size()) constructs.emplace_back();
  Construct &construct = innermost();
  construct.line = {line};
  or_stop(construct.line, [&] {
    const std::optional<int> device = condition != 0 && !is_host_chosen ? device_for(given) : std::nullopt;
    construct.device = device.value_or(-1);
    construct.table = device ? &table_of(*device) : nullptr;
    runs = device.has_value();
  });
}

OCLKIT_OPENMP void oclkit_pass_(const std::int32_t &use, const char *name, const HostDescriptor &array,
                                const std::int64_t *lower) {
  FortranVariable variable{use, name, {array, array.rank, array.element_size, true}};
  for (std::int64_t d = 0; lower && d < array.rank; ++d) variable.shape.dimensions[d].lower = lower[d];
  pass(variable);
}

OCLKIT_OPENMP void oclkit_pass_objects_(const std::int32_t &use, const char *name, const std::uintptr_t &address,
                                        const std::int64_t &bits, const std::int64_t *layout,
                                        const std::int32_t &is_contiguous, const std::int32_t &rank,
                                        const std::int64_t *extents, const std::int64_t *lower) {
  FortranVariable variable{use, name, {}, TypeLayout::of(layout)};
  std::int64_t stride = bits / 8;
  std::tie(variable.shape.first, variable.shape.element_size, variable.shape.rank) = std::tuple(address, stride, rank);
  for (std::int32_t d = 0; d < rank; stride *= extents[d++])
    variable.shape.dimensions[d] = {lower[d], extents[d], stride};
  or_stop(innermost().line, [&] {
    if (!innermost().table) return;
    if (is_contiguous == 0) throw Error(variable.item().text() + " has a derived type, so it must be contiguous");
    if (variable.layout && variable.layout->host_size != bits / 8)
      throw Error(variable.item().text() + " is not laid out as its declared type is; name its components");
  });
  pass(variable);
}

OCLKIT_OPENMP void oclkit_pass_absent_(const std::int32_t &use, const char *name, const std::int32_t &rank,
                                       const std::int64_t &size) {
  pass({use & ~use_assumed_size, name, {HostDescriptor{}, rank, size, false}});
}

/// Takes back the scalar that was passed last, and gives the value that a launch would get.
OCLKIT_OPENMP void oclkit_fetch_(void *value) {
  Construct &construct = innermost();
  or_stop(construct.line, [&] {
    const std::lock_guard lock(construct.table->mutex);
    read_value(*construct.table, construct.passed.back(), value);
  });
  construct.passed.pop_back();
}

/// Holds the variables until `oclkit_leave`.
OCLKIT_OPENMP void oclkit_enter_() {
  Construct &construct = innermost();
  construct.held.swap(construct.passed);
  if (!construct.table || construct.held.empty()) return;
  or_stop(construct.line, [&] {
    const std::lock_guard lock(construct.table->mutex);
    construct.items =
        list_items(*construct.table, construct.held, construct.components, construct.may_borrow(), construct.line);
    enter(*construct.table, construct.items, construct.line);
  });
}

OCLKIT_OPENMP void oclkit_run_(const std::uintptr_t &id, const std::int64_t &teams, const std::int64_t &threads) {
  or_stop(innermost().line, [&] {
    const LinkedRegion region = find_region(reinterpret_cast<const void *>(id));
    for (std::int64_t nth = 0; nth < region.description->getter_count; ++nth) {
      const auto use = static_cast<std::int32_t>(region.description->getters[nth].use);
      region.description->getters[nth].function(&use);
    }
    run(innermost(), region, {teams > 0 ? teams : default_teams(), threads});
    innermost().passed.clear();
  });
}

OCLKIT_OPENMP void oclkit_leave_(const std::int32_t &waits) {
  Construct &construct = innermost();
  or_stop(construct.line, [&] {
    if (!construct.table) return;
    std::unique_lock lock(construct.table->mutex);
    if (waits != 0 || borrows(*construct.table, construct.items)) {
      lock.unlock();
      finish_busy_devices();
      lock.lock();
    }
    leave(*construct.table, construct.items, construct.line);
  });
  for (const auto &[address, bytes] : construct.saved)
    std::memcpy(reinterpret_cast<void *>(address), bytes.data(), bytes.size());
  construct.passed.clear(), construct.held.clear(), construct.components.clear(), construct.items.clear(),
      construct.saved.clear();
  --depth;
}

OCLKIT_OPENMP void oclkit_move_(const Move &what) {
  Construct &construct = innermost();
  if (construct.table) or_stop(construct.line, [&] { move(*construct.table, what, construct.passed, construct.line); });
  oclkit_leave_(0);
}

struct FoundPlace {
  std::uintptr_t address;
  std::int64_t count, lower[ArrayShape::most_dimensions], upper[ArrayShape::most_dimensions];
};

/// For the variable that was passed last; or, if that was by value, for the address that it holds.
OCLKIT_OPENMP void oclkit_find_(FoundPlace &found) {
  Construct &construct = innermost();
  const FortranVariable &variable = construct.passed.back();
  const ArrayShape &shape = variable.shape;
  found = {variable.has(by_value) ? *reinterpret_cast<const std::uintptr_t *>(shape.first) : shape.first,
           shape.count(),
           {},
           {}};
  for (std::int64_t d = 0; d < shape.rank; ++d)
    found.upper[d] = (found.lower[d] = shape.dimensions[d].lower) + shape.dimensions[d].extent - 1;
  if (!construct.table) return;
  or_stop(construct.line, [&] {
    Table &table = *construct.table;
    const std::lock_guard lock(table.mutex);
    list_items(table, construct.passed, construct.components, false, construct.line);
    const Item item = variable.item();
    const Mapping *mapping =
        variable.has(by_value) ? table.behind(found.address) : table.overlapping(item.begin, item.size);
    if (item.gaps) throw Error(item.text() + " must be contiguous");
    if (!mapping && item.size != 0 && variable.has(use_requires))
      throw Error(item.text() + " must be present, but is not mapped");
    if (!mapping) return;
    mapping->start.block->expose();
    found.address = table.address_of(mapping->at(found.address));
  });
}

OCLKIT_OPENMP void oclkit_wait_() { or_stop("wait", finish_busy_devices); }

} // namespace oclkit::offload
// NOLINTEND(performance-no-int-to-ptr)
