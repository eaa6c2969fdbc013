#include "memory/pointer_check.hpp"

#include "memory/storage.hpp"

#include <cstring>
#include <optional>
#include <sstream>

namespace oclkit::core {
namespace {

using Ranges = std::map<std::size_t, std::size_t>;

void add_range(Ranges &ranges, std::size_t begin, std::size_t end) {
  auto next = ranges.upper_bound(begin);
  if (next != ranges.begin() && std::prev(next)->second >= begin) begin = (--next)->first;
  for (; next != ranges.end() && next->first <= end; next = ranges.erase(next)) end = std::max(end, next->second);
  ranges.emplace_hint(next, begin, end);
}

Ranges ranges_within(const Ranges &ranges, std::size_t begin, std::size_t end) {
  Ranges found;
  auto next = ranges.upper_bound(begin);
  if (next != ranges.begin() && std::prev(next)->second > begin) --next;
  for (; next != ranges.end() && next->first < end; ++next)
    found.emplace(std::max(next->first, begin), std::min(next->second, end));
  return found;
}

/// The part must lie within one range.
void remove_range(Ranges &ranges, std::size_t begin, std::size_t end) {
  const auto [first, last] = *std::prev(ranges.upper_bound(begin));
  ranges.erase(first);
  if (first < begin) ranges.emplace(first, begin);
  if (end < last) ranges.emplace(end, last);
}

/// Has the next launch that may follow a pointer to the buffer check it.
void schedule_check(Storage &storage) {
  if (storage.pointers.layout && storage.fixed_address() && !storage.pointers.unchecked.empty())
    storage.owner()->addresses().unchecked.insert(&storage);
}

class PointerWalk {
public:
  PointerWalk(PooledQueue &queue, const SharedLayout &root, StoredPointers *contents = nullptr)
      : queue_(queue), root_(root), contents_(contents) {}

  /// The first pointer that is wrong, in elements of which the first has the number `first`.
  std::string in_elements(const void *data, std::size_t count, std::size_t first) {
    for (std::size_t i = 0; i < count; ++i)
      if (const auto path = find(*root_, static_cast<const char *>(data) + i * root_->size))
        return problem((path->empty() ? "" : "member '" + *path + "' of ") + "element " + std::to_string(first + i));
    return {};
  }

  std::string in_value(const void *data) {
    const auto path = find(*root_, static_cast<const char *>(data));
    if (!path) return {};
    return problem(path->empty() ? "it" : (root_->is_array ? "its element '" : "its member '") + *path + "'");
  }

  /// Makes the walk accept every pointer, and note those that it would not have.
  bool learns = false;
  std::vector<const Storage *> *targets = nullptr;

private:
  std::optional<std::string> find(const PointerLayout &layout, const char *data) {
    if (layout.is_pointer) {
      std::memcpy(&pointer_, data, sizeof pointer_);
      return pointer_ == 0 || accepts(layout.target) ? std::nullopt : std::optional("");
    }
    for (const PointerLayout::Part &part : layout.parts)
      for (std::size_t i = 0; i < part.count; ++i)
        if (const auto inner = find(*part.layout, data + part.offset + i * part.layout->size)) {
          const std::string step = layout.is_array ? "[" + std::to_string(i) + "]" : part.name;
          return step + (step.empty() || inner->empty() || inner->front() == '[' ? "" : ".") + *inner;
        }
    return std::nullopt;
  }

  bool accepts(const PointerLayout *pointee) {
    // Neighbouring pointers mostly lead into one buffer.
    if (!last_ || offset_in(*last_) >= last_->size()) last_ = queue_.addresses().find(pointer_);
    if (!last_ && learns) contents_->from_kernels.insert(pointer_);
    if (!last_) return contents_ && contents_->from_kernels.count(pointer_) != 0;
    if (targets) targets->push_back(last_);
    StoredPointers &reached = last_->pointers;
    if (pointee && !reached.layout && reached.are_possible() && reached.element.part_size == pointee->size &&
        offset_in(*last_) % pointee->size == 0 && offset_in(*last_) < last_->size()) {
      reached.layout = SharedLayout(root_, pointee);
      schedule_check(*last_);
    }
    return true;
  }

  std::size_t offset_in(const Storage &storage) const {
    return pointer_ - reinterpret_cast<std::uintptr_t>(storage.fixed_address());
  }

  std::string problem(const std::string &subject) const {
    std::ostringstream text;
    text << subject << " is the pointer 0x" << std::hex << pointer_
         << ", which is not in a live buffer of this Device (" << queue_.device().name
         << "); a host pointer means nothing there, so use a buffer's address()";
    return text.str();
  }

  PooledQueue &queue_;
  const SharedLayout root_;
  StoredPointers *contents_;
  std::uintptr_t pointer_ = 0;
  Storage *last_ = nullptr;
};

/// Reads back the elements between `origin` and `end` that the host has written.
std::string check_written(Storage &storage, const SharedLayout &layout, std::size_t origin, std::size_t end) {
  PooledQueue &queue = *storage.owner();
  // The host may be about to change mapped memory, and a queue that the program holds back cannot be waited for.
  if (storage.is_mapped() || queue.backlog().is_held()) return {};
  constexpr std::size_t chunk_bytes = std::size_t{16} << 20;
  const std::size_t size = layout->size, chunk = std::max<std::size_t>(chunk_bytes / size, 1);
  PointerWalk walk(queue, layout, &storage.pointers);
  std::vector<char> copy;
  for (const auto &[from, to] : ranges_within(storage.pointers.unchecked, origin, end)) {
    const std::size_t last = (to - origin) / size;
    for (std::size_t first = (from - origin + size - 1) / size; first < last; first += chunk) {
      const std::size_t count = std::min(chunk, last - first);
      copy.resize(count * size);
      queue.backlog().close_batch();
      check(clEnqueueReadBuffer(queue.queue(), storage.get(), CL_TRUE, origin + first * size, copy.size(), copy.data(),
                                0, nullptr, nullptr),
            "clEnqueueReadBuffer");
      if (std::string problem = walk.in_elements(copy.data(), count, first); !problem.empty()) return problem;
    }
    remove_range(storage.pointers.unchecked, from, to);
  }
  return {};
}

const SharedLayout &plain_pointer() {
  static const auto *const layout =
      new SharedLayout(std::make_shared<PointerLayout>(PointerLayout{"pointers", sizeof(void *), true, false, {}}));
  return *layout;
}

} // namespace

void check_host_write(Storage &storage, std::size_t offset, std::size_t bytes, const void *data,
                      std::size_t data_bytes) {
  StoredPointers &pointers = storage.pointers;
  if (!pointers.are_possible() || bytes == 0) return;
  const std::lock_guard lock(storage.owner()->addresses().mutex);
  if (pointers.layout || pointers.element.part_kind == Element::pointer) {
    const SharedLayout &layout = pointers.layout ? pointers.layout : plain_pointer();
    const std::string problem = PointerWalk(*storage.owner(), layout, &pointers)
                                    .in_elements(data, data_bytes / layout->size, offset / layout->size);
    if (!problem.empty())
      throw Error("cannot write to a buffer of " + layout->name + ": " + problem, CL_INVALID_ARG_VALUE);
  }
  if (!pointers.layout) add_range(pointers.unchecked, offset, offset + bytes);
}

void note_host_write(Storage &storage, std::size_t offset, std::size_t bytes) {
  if (!storage.pointers.are_possible()) return;
  const std::lock_guard lock(storage.owner()->addresses().mutex);
  if (bytes != 0) add_range(storage.pointers.unchecked, offset, offset + bytes);
  schedule_check(storage);
}

void note_mapped(Storage &storage, std::size_t offset, std::size_t bytes, const void *mapped) {
  StoredPointers &pointers = storage.pointers;
  if (!pointers.are_possible()) return;
  const std::lock_guard lock(storage.owner()->addresses().mutex);
  if (!pointers.layout) return;
  PointerWalk walk(*storage.owner(), pointers.layout, &pointers);
  walk.learns = true;
  Ranges written = ranges_within(pointers.unchecked, offset, offset + bytes);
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
  for (const auto &[begin, end] : ranges_within(from.pointers.unchecked, from_offset, from_offset + bytes))
    note_host_write(to, to_offset + (begin - from_offset), end - begin);
}

std::string check_pointers(PooledQueue &queue, const SharedLayout &layout, const void *value,
                           std::size_t bytes, std::vector<const Storage *> *targets) {
  PointerWalk walk(queue, layout);
  walk.targets = targets;
  return bytes == layout->size ? walk.in_value(value) : walk.in_elements(value, bytes / layout->size, 0);
}

std::string check_pointers(Storage &storage, const SharedLayout &layout, std::size_t offset, std::size_t bytes) {
  StoredPointers &pointers = storage.pointers;
  if (pointers.layout != layout && pointers.element.part_size == layout->size) {
    pointers.layout = layout;
    schedule_check(storage);
  }
  return pointers.unchecked.empty() ? "" : check_written(storage, layout, offset, offset + bytes);
}

std::string check_reached_buffers(PooledQueue &queue) {
  std::set<Storage *> &unchecked = queue.addresses().unchecked;
  if (unchecked.empty() || queue.backlog().is_held()) return {};
  // The check may add others. One that is mapped comes back when it is unmapped.
  while (!unchecked.empty()) {
    Storage &storage = **unchecked.begin();
    const SharedLayout layout = storage.pointers.layout;
    if (const std::string problem = check_written(storage, layout, 0, storage.size()); !problem.empty())
      return "in a buffer of " + layout->name + " that pointers lead to, " + problem;
    unchecked.erase(&storage);
  }
  return {};
}

} // namespace oclkit::core
