#include "memory/pointer_check.hpp"

#include "memory/pointer_walk.hpp"
#include "memory/storage.hpp"

namespace oclkit::core {
namespace {

using Strays = PointerWalk::Strays;

/// Reads back those of the `pending` bytes that are between `origin` and `end`, and takes them out of the set.
std::string check_contents(Storage &storage, const SharedLayout &layout, std::size_t origin, std::size_t end,
                           ByteRanges &pending, Strays strays) {
  PooledQueue &queue = *storage.owner();
  // The host may be about to change mapped memory, and a queue that the program holds back cannot be waited for.
  if (pending.empty() || storage.is_mapped() || queue.backlog().is_held()) return {};
  constexpr std::size_t chunk_bytes = std::size_t{16} << 20, word = sizeof(void *);
  const std::size_t size = layout->size, chunk = std::max<std::size_t>(chunk_bytes / size, 1);
  PointerWalk walk(queue, layout, &storage, strays);
  std::vector<char> copy;
  for (const auto &[from, to] : pending.within(origin, end)) {
    // In a buffer of bytes, the host may have written a part of an element. The rest then counts as null.
    const std::size_t low = (from - origin) / word * word, high = (to - origin + word - 1) / word * word;
    const std::size_t last = std::min(to - origin + size - 1, end - origin) / size;
    for (std::size_t first = (from - origin) / size; first < last; first += chunk) {
      const std::size_t count = std::min(chunk, last - first), start = std::max(first * size, low);
      copy.assign(count * size, 0);
      queue.backlog().close_batch();
      check(clEnqueueReadBuffer(queue.queue(), storage.get(), CL_TRUE, origin + start,
                                std::min((first + count) * size, high) - start, &copy[start - first * size], 0, nullptr,
                                nullptr),
            "clEnqueueReadBuffer");
      if (std::string problem = walk.in_elements(copy.data(), count, first); !problem.empty()) return problem;
    }
    pending.remove(from, to);
  }
  return {};
}

std::string check_written(Storage &storage, const SharedLayout &layout, std::size_t origin, std::size_t end) {
  return check_contents(storage, layout, origin, end, storage.pointers.unchecked, Strays::refused);
}

void clear_doubts(Storage &storage) {
  storage.pointers.doubtful = storage.pointers.gone = {};
  storage.owner()->addresses().dangling.erase(&storage);
}

std::string check_doubtful(Storage &storage, const SharedLayout &layout, std::size_t origin, std::size_t end) {
  ByteRanges &doubtful = storage.pointers.doubtful;
  if (doubtful.empty()) return {};
  std::string problem = check_contents(storage, layout, origin, end, doubtful, Strays::refused_if_gone);
  if (doubtful.empty()) clear_doubts(storage);
  return problem;
}

/// `holder` may point to addresses from `begin` up to `end`, where a buffer was.
void note_gone(Storage &holder, std::uintptr_t begin, std::uintptr_t end) {
  holder.pointers.gone.add(begin, end);
  holder.pointers.doubtful.add(0, holder.size());
  holder.owner()->addresses().dangling.insert(&holder);
}

std::unordered_set<Storage *> forget_targets(Storage &holder) {
  for (Storage *target : holder.pointers.targets) target->pointers.holders.erase(&holder);
  return std::exchange(holder.pointers.targets, {});
}

bool is_reached(const Storage &storage, const LaunchRoots &roots) {
  const auto is_in = [](const std::vector<const Storage *> &list, const Storage *one) {
    return std::find(list.begin(), list.end(), one) != list.end();
  };
  if (is_in(roots.targets, &storage)) return true;
  std::unordered_set<const Storage *> seen;
  for (std::vector<const Storage *> pending{&storage}; !pending.empty();) {
    const Storage *next = pending.back();
    pending.pop_back();
    for (const Storage *holder : next->pointers.holders) {
      if (is_in(roots.targets, holder) || is_in(roots.arguments, holder)) return true;
      if (seen.insert(holder).second) pending.push_back(holder);
    }
  }
  return false;
}

/// Null if only a launch can tell.
SharedLayout known_layout(const StoredPointers &pointers) {
  static const auto *const plain =
      new SharedLayout(std::make_shared<PointerLayout>(PointerLayout{"pointers", sizeof(void *), true, false, {}}));
  return pointers.layout || pointers.element.part_kind != Element::pointer ? pointers.layout : *plain;
}

} // namespace

void check_host_write(Storage &storage, std::size_t offset, std::size_t bytes, const void *data,
                      std::size_t data_bytes) {
  StoredPointers &pointers = storage.pointers;
  if (!pointers.are_possible() || bytes == 0) return;
  const std::lock_guard lock(storage.owner()->addresses().mutex);
  if (const SharedLayout layout = known_layout(pointers)) {
    // What replaces all of the contents also replaces what is known of them.
    const bool is_whole = bytes == storage.size();
    const std::unordered_set<Storage *> before = is_whole ? forget_targets(storage) : std::unordered_set<Storage *>();
    PointerWalk walk(*storage.owner(), layout, &storage);
    const std::string problem = walk.in_elements(data, data_bytes / layout->size, offset / layout->size);
    if (!problem.empty()) {
      for (Storage *target : before) note_target(storage, *target);
      throw Error("cannot write to a buffer of " + layout->name + ": " + problem, CL_INVALID_ARG_VALUE);
    }
    if (is_whole) clear_doubts(storage);
  }
  if (!pointers.layout) pointers.unchecked.add(offset, offset + bytes);
}

void note_host_write(Storage &storage, std::size_t offset, std::size_t bytes) {
  if (!storage.pointers.are_possible()) return;
  const std::lock_guard lock(storage.owner()->addresses().mutex);
  if (bytes != 0) storage.pointers.unchecked.add(offset, offset + bytes);
  schedule_check(storage);
}

void note_mapped(Storage &storage, std::size_t offset, std::size_t bytes, const void *mapped) {
  StoredPointers &pointers = storage.pointers;
  if (!pointers.are_possible()) return;
  const std::lock_guard lock(storage.owner()->addresses().mutex);
  if (!pointers.layout) return;
  PointerWalk walk(*storage.owner(), pointers.layout, &storage, Strays::learned);
  ByteRanges::Map written = pointers.unchecked.within(offset, offset + bytes);
  written.emplace(offset + bytes, offset + bytes);
  std::size_t from = offset;
  for (const auto &[begin, end] : written) {
    walk.in_elements(static_cast<const char *>(mapped) + (from - offset), (begin - from) / pointers.layout->size, 0);
    from = end;
  }
}

void note_copy(Storage &from, std::size_t from_offset, Storage &to, std::size_t to_offset, std::size_t bytes) {
  if (!to.pointers.are_possible()) return;
  if (from.owner() != to.owner() || !from.pointers.are_possible()) return note_host_write(to, to_offset, bytes);
  const std::lock_guard lock(to.owner()->addresses().mutex);
  for (const auto &[begin, end] : from.pointers.unchecked.within(from_offset, from_offset + bytes))
    note_host_write(to, to_offset + (begin - from_offset), end - begin);
  if (bytes == to.size()) forget_targets(to), clear_doubts(to);
  for (Storage *target : from.pointers.targets) note_target(to, *target);
  for (const auto &[begin, end] : from.pointers.gone.within(0, SIZE_MAX)) note_gone(to, begin, end);
}

void note_target(Storage &holder, Storage &target) {
  if (&holder != &target && holder.pointers.targets.insert(&target).second) target.pointers.holders.insert(&holder);
}

void note_destroyed(Storage &storage) {
  forget_targets(storage);
  clear_doubts(storage);
  const auto begin = reinterpret_cast<std::uintptr_t>(storage.fixed_address());
  for (Storage *holder : storage.pointers.holders) {
    holder->pointers.targets.erase(&storage);
    note_gone(*holder, begin, begin + storage.size() + 1);
  }
}

std::string check_pointers(PooledQueue &queue, const SharedLayout &layout, const void *value, std::size_t bytes,
                           std::vector<const Storage *> &targets) {
  PointerWalk walk(queue, layout, nullptr);
  walk.targets = &targets;
  return bytes == layout->size ? walk.in_value(value) : walk.in_elements(value, bytes / layout->size, 0);
}

std::string check_pointers(Storage &storage, const SharedLayout &layout, std::size_t offset, std::size_t bytes) {
  StoredPointers &pointers = storage.pointers;
  if (pointers.layout != layout && pointers.element.part_size == layout->size) {
    pointers.layout = layout;
    schedule_check(storage);
  }
  std::string problem = check_written(storage, layout, offset, offset + bytes);
  return problem.empty() ? check_doubtful(storage, layout, offset, offset + bytes) : problem;
}

std::string check_reached_buffers(PooledQueue &queue, const LaunchRoots &roots) {
  AddressTable &table = queue.addresses();
  if ((table.unchecked.empty() && table.dangling.empty()) || queue.backlog().is_held()) return {};
  const auto in_buffer = [](const SharedLayout &layout, const std::string &problem) {
    return "in a buffer of " + layout->name + " that pointers lead to, " + problem;
  };
  // The check may add others. One that is mapped comes back when it is unmapped.
  while (!table.unchecked.empty()) {
    Storage &storage = **table.unchecked.begin();
    const SharedLayout layout = storage.pointers.layout;
    if (const std::string problem = check_written(storage, layout, 0, storage.size()); !problem.empty())
      return in_buffer(layout, problem);
    table.unchecked.erase(&storage);
  }
  // A program may well keep parts of a structure that it has taken down.
  for (Storage *storage : std::vector<Storage *>(table.dangling.begin(), table.dangling.end()))
    if (const SharedLayout layout = known_layout(storage->pointers); layout && is_reached(*storage, roots))
      if (const std::string problem = check_doubtful(*storage, layout, 0, storage->size()); !problem.empty())
        return in_buffer(layout, problem);
  return {};
}

} // namespace oclkit::core
