// The functions that clang's code calls for OpenMP's device constructs.
#include "offload/clauses.hpp"
#include "offload/host_runtime.hpp"
#include "offload/nowait.hpp"
#include "offload/regions.hpp"

#include <algorithm>

namespace oclkit::offload {
namespace {

using Mapper = void(Items *items, std::uintptr_t base, std::uintptr_t begin, std::size_t size, std::uint64_t flags,
                    const char *name);

/// One element of each for every item, in clang's order.
struct ClauseArrays {
  std::uintptr_t *bases;
  const std::uintptr_t *begins;
  const std::size_t *sizes;
  const std::uint64_t *flags;
  const char *const *names;
  Mapper *const *mappers;
};

/// What a lambda has captured: a pointer, which has no size; `this`; or a reference, whose variable is then mapped.
void add_capture(Items &all, Item item) {
  if (item.begin == item.base) item.begin = item.pointer(), item.size = 0;
  if (item.size != 0)
    all.push_back({item.begin, item.begin, item.size, Item::to | Item::from | Item::is_implicit, item.name});
  if (item.size == sizeof(void *)) {
    Item &pointer = all.emplace_back(Item{item.begin, 0, 0, Item::attaches, item.name});
    pointer.begin = pointer.pointer();
  }
  all.push_back(item);
}

struct Clauses : ClauseArrays {
  std::uint32_t count;

  Item operator[](std::uint32_t nth) const {
    return {bases[nth], begins[nth], sizes[nth], flags[nth], names ? names[nth] : nullptr};
  }

  /// All that they say. False if they may copy or attach what is present, or if a mapper decides.
  bool describe(std::vector<std::uint64_t> &words) const {
    for (std::uint32_t nth = 0; nth < count; ++nth) {
      if ((mappers && mappers[nth]) ||
          (*this)[nth].has(Item::always | Item::attaches | Item::only_attaches | Item::is_private))
        return false;
      words.insert(words.end(), {bases[nth], begins[nth], sizes[nth]});
    }
    return true;
  }

  /// With what the program's mappers make of them.
  Items items(std::pmr::memory_resource *memory = std::pmr::get_default_resource()) const {
    Items all(memory);
    all.reserve(count);
    for (std::uint32_t nth = 0; nth < count; ++nth) {
      const Item item = (*this)[nth];
      if (mappers && mappers[nth] && !item.has(Item::is_literal | Item::is_private))
        mappers[nth](&all, item.base, item.begin, item.size, item.flags, item.name);
      else if (item.has(Item::is_literal) && item.has(Item::attaches))
        add_capture(all, item);
      else
        all.push_back(item);
    }
    for (Item &item : all)
      if (item.has(Item::only_attaches) && !item.has(Item::is_private)) item.size = 0, item.flags = Item::attaches;
    return all;
  }
};

struct KernelArguments {
  std::uint32_t version, count;
  ClauseArrays arrays;
  std::uint64_t iterations;
  std::uint64_t flags; ///< the lowest is for `nowait`
};

Line line_of(const SourceLocation *location) { return location ? location->line : Line{}; }

Captured capture(Table &table, const Item &item, const Items &items) {
  if (item.has(Item::is_literal)) return {item.base};
  if (!item.has(Item::is_private)) return {item.pointer(), place_of(table, item)};
  const Place copy{std::make_shared<Block>(table.device, table.era, item.size)};
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  if (item.has(Item::to)) copy.block->write(0, reinterpret_cast<const void *>(item.begin), item.size);
  // The pointers and references that a lambda has captured.
  for (const Item &member : items)
    if (member.has(Item::attaches) && member.base - item.begin < item.size)
      if (const Place target = place_of(table, member))
        copy.block->attach(static_cast<std::int64_t>(member.base - item.begin), target, table.address_of(target));
  return {0, copy + static_cast<std::int64_t>(item.base - item.begin)};
}

bool is_present(Table &table, const Item &item) {
  const Mapping *mapping = item.has(Item::is_literal) ? nullptr : table.overlapping(item.begin, 1);
  if (mapping) mapping->start.block->is_remembered = true;
  return mapping || item.has(Item::is_literal) || (item.begin == 0 && item.size == 0);
}

/// Returns whether the launch is still in the device's queue.
[[gnu::noinline]] bool map_and_run(Table &table, std::unique_lock<std::mutex> &lock, int device, const void *id,
                                   const Clauses &clauses, Wishes wishes, const Line &line) {
  // A small launch would notice the heap.
  char room[4096];
  std::pmr::monotonic_buffer_resource memory(room, sizeof room);
  lock.unlock();
  const LinkedRegion region = find_region(id);
  const Items items = clauses.items(&memory);
  lock.lock();
  if (!std::all_of(items.begin(), items.end(), [&](const Item &item) { return is_present(table, item); }))
    wishes.clauses = nullptr;
  enter(table, items, line);
  Values captured(&memory);
  captured.reserve(clauses.count);
  for (std::uint32_t nth = 0; nth < clauses.count; ++nth)
    if (clauses[nth].has(Item::is_captured)) captured.push_back(capture(table, clauses[nth], items));
  const bool is_queued = run_region(table, lock, device, region, captured, wishes);
  return !leave(table, items, line) && is_queued;
}

enum class Step : std::uint8_t { enter, leave, update };

void move_data(Step step, const SourceLocation *location, std::int64_t given, const Clauses &clauses) {
  const Line line = line_of(location);
  or_stop(line, [&] {
    const std::optional<int> device = device_for(given);
    if (!device) return;
    Table &table = table_of(*device);
    const Items items = clauses.items();
    const std::lock_guard lock(table.mutex);
    step == Step::enter    ? enter(table, items, line)
    : step == Step::update ? update(table, items, line)
                           : void(leave(table, items, line));
    for (std::uint32_t nth = 0; step == Step::enter && nth < clauses.count; ++nth)
      if (const Place place = clauses[nth].has(Item::wants_address) ? place_of(table, clauses[nth]) : Place()) {
        clauses.bases[nth] = table.address_of(place);
        place.block->expose();
      }
  });
}

} // namespace

OCLKIT_OPENMP void __oclkit_offload_register(const format::offload::Program *program) { add_program(*program); }

/// A result other than 0 makes the caller run the region on the host.
OCLKIT_OPENMP [[gnu::hot]] int __tgt_target_kernel(const SourceLocation *location, std::int64_t given,
                                                   std::int32_t teams, std::int32_t threads, const void *id,
                                                   const KernelArguments *arguments) {
  const Line line = line_of(location);
  return or_stop(line, [&] {
    const std::optional<int> device = device_for(given);
    if (!device) return 1;
    Table &table = table_of(*device);
    const Clauses clauses{arguments->arrays, arguments->count};
    NowaitSite *site = (arguments->flags & 1) != 0 ? &site_at(location) : nullptr;
    Wishes wishes{teams > 0 ? teams : default_teams(), threads, arguments->iterations,
                  site && site->is_outside_parallel};
    static thread_local std::vector<std::uint64_t> words;
    words.assign({static_cast<std::uint64_t>(wishes.teams), static_cast<std::uint64_t>(threads), wishes.iterations});
    if (clauses.describe(words)) wishes.clauses = &words;
    std::unique_lock lock(table.mutex);
    const std::optional<bool> repeated =
        wishes.clauses ? repeat_region(table, lock, id, words, wishes.may_queue) : std::nullopt;
    const bool is_queued = repeated ? *repeated : map_and_run(table, lock, *device, id, clauses, wishes, line);
    if (site) site->was_queued.store(is_queued, std::memory_order_relaxed);
    return 0;
  });
}

// With `nowait`, libomp has already put the call in a task.
#define OCLKIT_DATA_CONSTRUCT(name, step)                                                                              \
  OCLKIT_OPENMP void name(const SourceLocation *location, std::int64_t device, std::uint32_t count,                    \
                          std::uintptr_t *bases, const std::uintptr_t *begins, const std::size_t *sizes,               \
                          const std::uint64_t *flags, const char *const *names, Mapper *const *mappers) {              \
    move_data(Step::step, location, device, {{bases, begins, sizes, flags, names, mappers}, count});                   \
  }
OCLKIT_DATA_CONSTRUCT(__tgt_target_data_begin_mapper, enter)
OCLKIT_DATA_CONSTRUCT(__tgt_target_data_begin_nowait_mapper, enter)
OCLKIT_DATA_CONSTRUCT(__tgt_target_data_end_mapper, leave)
OCLKIT_DATA_CONSTRUCT(__tgt_target_data_end_nowait_mapper, leave)
OCLKIT_DATA_CONSTRUCT(__tgt_target_data_update_mapper, update)
OCLKIT_DATA_CONSTRUCT(__tgt_target_data_update_nowait_mapper, update)

OCLKIT_OPENMP std::int64_t __tgt_mapper_num_components(const Items *) { return 0; }

OCLKIT_OPENMP void __tgt_push_mapper_component(Items *items, std::uintptr_t base, std::uintptr_t begin,
                                               std::size_t size, std::uint64_t flags, const char *name) {
  items->push_back({base, begin, size, flags, name});
}

} // namespace oclkit::offload
