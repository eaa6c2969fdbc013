#include "offload/table.hpp"

namespace oclkit::offload {

void Table::share_memory() {
  if (!host_) host_ = {0, INT64_MAX, {std::make_shared<Block>(device, era)}, Mapping::forever};
}

Mapping *Table::overlapping(std::uintptr_t begin, std::size_t bytes) {
  const auto after = mappings_.upper_bound(begin);
  if (after != mappings_.begin() && std::prev(after)->second.end > begin) return &std::prev(after)->second;
  return after != mappings_.end() && after->first - begin < bytes ? &after->second : host_ ? &*host_ : nullptr;
}

Mapping *Table::behind(std::uintptr_t pointer) {
  if (Mapping *around = overlapping(pointer, 1)) return around;
  if (const auto section = bases_.find(pointer); section != bases_.end()) return &mappings_.at(section->second);
  return pointer == 0 ? nullptr : overlapping(pointer - 1, 1);
}

Mapping &Table::add(const Mapping &mapping) {
  if (mapping.base != 0) bases_.emplace(mapping.base, mapping.begin);
  return mappings_.emplace(mapping.begin, mapping).first->second;
}

void Table::remove(const Mapping &mapping) {
  changes += mapping.start.block->is_remembered;
  for (auto [next, end] = bases_.equal_range(mapping.base); next != end; ++next)
    if (next->second == mapping.begin) {
      bases_.erase(next);
      break;
    }
  mappings_.erase(std::uintptr_t{mapping.begin});
}

std::uintptr_t Table::address_of(const Place &place) {
  if (place.block->is_host()) return place.offset;
  const auto start = reinterpret_cast<std::uintptr_t>(place.block->buffer().address());
  const auto [entry, is_new] = addresses_.insert_or_assign(start, place.block);
  // Whatever is listed within it has gone.
  addresses_.erase(std::next(entry), addresses_.lower_bound(start + place.block->size()));
  if (is_new && addresses_.size() >= next_sweep_) {
    for (auto next = addresses_.begin(); next != addresses_.end();)
      next = next->second.expired() ? addresses_.erase(next) : std::next(next);
    next_sweep_ = 2 * addresses_.size() + 64;
  }
  return start + place.offset;
}

Place Table::at_address(std::uintptr_t address) const {
  if (host_) return host_->at(address);
  const auto after = addresses_.upper_bound(address);
  if (after == addresses_.begin()) return {};
  const Place place{std::prev(after)->second.lock(), static_cast<std::int64_t>(address - std::prev(after)->first)};
  return place && place.block->holds(place.offset, 0) ? place : Place();
}

std::uintptr_t Table::allocate(std::size_t bytes) {
  const auto block = std::make_shared<Block>(device, era, bytes);
  block->expose();
  return allocations_.emplace(address_of({block}), block).first->first;
}

bool Table::release(std::uintptr_t address) { return ++changes, allocations_.erase(address) != 0; }

} // namespace oclkit::offload
