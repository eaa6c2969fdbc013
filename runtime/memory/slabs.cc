#include "memory/slabs.hpp"

#include <algorithm>
#include <deque>
#include <mutex>
#include <optional>

namespace oclkit::core {

struct Slabs::Slab {
  Slab(FixedMemory whole, std::size_t block, std::size_t count) : memory(std::move(whole)), bytes(block * count) {
    for (std::size_t i = 0; i < count; ++i) free_offsets_.push_back(i * block);
  }

  std::optional<std::size_t> take() {
    const std::lock_guard lock(mutex_);
    if (free_offsets_.empty()) return std::nullopt;
    const std::size_t offset = free_offsets_.front();
    free_offsets_.pop_front();
    return offset;
  }

  void give(std::size_t offset) {
    const std::lock_guard lock(mutex_);
    free_offsets_.push_back(offset);
  }

  const FixedMemory memory;
  const std::size_t bytes;

private:
  std::mutex mutex_;
  /// The oldest first, since a pointer to a destroyed buffer is caught only until another has its address.
  std::deque<std::size_t> free_offsets_;
};

FixedMemory Slabs::allocate(const Context &context, std::size_t bytes) {
  constexpr std::size_t mib = 1 << 20, largest_block = 2 * mib, smallest_slab = 2 * mib, largest_slab = 64 * mib;
  if (!fixes_by_svm(context.device()) || bytes >= largest_block) return allocate_fixed(context, bytes);
  // Four sizes for each power of two waste at most a fifth.
  std::size_t step = std::max<std::size_t>(context.device().base_alignment, 128);
  while (8 * step <= bytes) step *= 2;
  const std::size_t block = (bytes / step + 1) * step;

  SizeClass &size_class = classes_[block];
  std::vector<std::weak_ptr<Slab>> &slabs = size_class.slabs;
  slabs.erase(std::remove_if(slabs.begin(), slabs.end(), [](const auto &slab) { return slab.expired(); }), slabs.end());
  std::shared_ptr<Slab> slab;
  std::optional<std::size_t> offset;
  std::size_t total = 0;
  for (auto next = slabs.begin(); next != slabs.end() && !offset; ++next)
    if ((slab = next->lock())) offset = slab->take(), total += slab->bytes;
  if (!offset) {
    const std::size_t count = (std::clamp(total, smallest_slab, largest_slab) - 1) / block + (block > mib / 2);
    slab = std::make_shared<Slab>(allocate_fixed(context, count * block), block, count);
    slabs.push_back(size_class.newest = slab);
    offset = slab->take();
  }

  FixedMemory part;
  part.owner = std::shared_ptr<Slab>(slab.get(), [slab, at = *offset](Slab *) { slab->give(at); });
  part.parent = slab->memory.handle.get();
  part.allocation = slab->memory.address;
  part.address = slab->memory.address + *offset;
  const cl_buffer_region region{*offset, bytes};
  part.handle = OCLKIT_CREATE(clCreateSubBuffer, part.parent, 0, CL_BUFFER_CREATE_TYPE_REGION, &region);
  return part;
}

} // namespace oclkit::core
