// Copies the bytes of one item between the host and its mapping.
#include "devices/trace.hpp"
#include "offload/clauses.hpp"

#include <cstring>

// NOLINTBEGIN(performance-no-int-to-ptr)
namespace oclkit::offload {
namespace {

char *on_host(std::uintptr_t address) { return reinterpret_cast<char *>(address); }

/// The host's descriptors are never changed.
void copy_objects(const Mapping &mapping, std::uintptr_t begin, std::int64_t bytes, bool to_device) {
  const auto from = static_cast<std::int64_t>(begin - mapping.begin), until = from + bytes;
  const TypeLayout &layout = *mapping.layout;
  const std::int64_t first = from / layout.host_size * layout.device_size;
  std::string staged((until + layout.host_size - 1) / layout.host_size * layout.device_size - first, '\0');
  const auto size = static_cast<std::int64_t>(staged.size());
  const auto [block, offset] = mapping.start + first;
  if (!to_device || from % layout.host_size != 0 || until % layout.host_size != 0)
    block->peek(offset, staged.data(), size);
  layout.for_each_leaf(from, until, [&](const TypeLayout::Leaf &leaf) {
    char *there = &staged[leaf.device_offset - first];
    if (leaf.is_bytes()) {
      const std::int64_t start = std::max(from, leaf.host_offset),
                         length = std::min(until, leaf.host_offset + leaf.member.size) - start;
      char *here = on_host(mapping.begin + start);
      there += start - leaf.host_offset;
      std::memcpy(to_device ? there : here, to_device ? here : there, length);
    } else if (to_device) {
      leaf.translate(mapping.begin).copy(there, std::string::npos);
    } else if (leaf.is_allocated_by_device(there)) {
      throw Error("a region has allocated a component, which the host cannot receive; allocate it before the region");
    }
  });
  if (to_device) block->write(offset, staged.data(), size);
}

void copy_range(const Mapping &mapping, std::uintptr_t begin, std::int64_t bytes, bool to_device) {
  if (mapping.layout) return copy_objects(mapping, begin, bytes, to_device);
  const auto [block, offset] = mapping.at(begin);
  to_device ? block->write(offset, on_host(begin), bytes) : block->read(offset, on_host(begin), bytes);
}

/// What lies in the gaps stays as it is, on both sides.
void copy_with_gaps(const Mapping &mapping, const ArrayShape &shape, std::uintptr_t begin, std::int64_t bytes,
                    bool to_device) {
  // A transfer of its own costs a run as much as this many bytes do.
  constexpr std::int64_t bytes_for_each_transfer = 50000;
  std::vector<std::pair<std::uintptr_t, std::int64_t>> runs;
  shape.for_each_run([&](std::uintptr_t start, std::int64_t length) {
    if (start >= begin && start + length <= begin + bytes) runs.emplace_back(start, length);
  });
  if (mapping.layout || static_cast<std::int64_t>(runs.size()) * bytes_for_each_transfer < bytes) {
    for (const auto &[start, length] : runs) copy_range(mapping, start, length, to_device);
    return;
  }
  const auto [block, offset] = mapping.at(begin);
  std::string staged(bytes, '\0');
  block->peek(offset, staged.data(), bytes);
  for (const auto &[start, length] : runs)
    std::memcpy(to_device ? &staged[start - begin] : on_host(start),
                to_device ? on_host(start) : &staged[start - begin], length);
  if (to_device) block->write(offset, staged.data(), bytes);
}

} // namespace

void copy(const Mapping &mapping, const Item &item, bool to_device, const Line &line) {
  if (mapping.start.block->is_host() || mapping.is_borrowed) return;
  const std::uintptr_t begin = std::max(item.begin, mapping.begin);
  const auto bytes = static_cast<std::int64_t>(std::min(item.begin + item.size, mapping.end) - begin);
  const std::string name = line.text();
  const core::TraceSpan span(to_device ? "map to" : "map from", name, bytes);
  item.gaps ? copy_with_gaps(mapping, *item.gaps, begin, bytes, to_device)
            : copy_range(mapping, begin, bytes, to_device);
}

} // namespace oclkit::offload
// NOLINTEND(performance-no-int-to-ptr)
