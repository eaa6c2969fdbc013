#include "offload/clauses.hpp"

#include "devices/trace.hpp"

#include <algorithm>
#include <cstring>
#include <unordered_map>

namespace oclkit::offload {
namespace {

bool is_mapped(const Item &item) { return item.size != 0 && !item.has(Item::is_literal | Item::is_private); }

/// Null if none of it is present. Only an item that the program has not spelled out may be present in part.
Mapping *mapping_of(Table &table, const Item &item) {
  if (item.has(Item::is_strided))
    throw Error(item.text() + " has gaps, which is not supported; name a contiguous section");
  if (static_cast<std::int64_t>(item.size) < 0) throw Error(item.text() + " has a negative length");
  Mapping *found = table.overlapping(item.begin, item.size);
  if (!found && item.has(Item::must_be_present)) throw Error(item.text() + " must be present, but is not mapped");
  if (!found || found->holds(item.begin, item.size) || item.has(Item::is_implicit)) return found;
  throw Error(item.text() + " has " + std::to_string(item.size) + " bytes, and overlaps in part with " +
              std::to_string(found->end - found->begin) + " bytes that are already mapped; map the whole of it first");
}

void copy(const Mapping &mapping, const Item &item, bool to_device, std::string_view line) {
  const std::uintptr_t begin = std::max(item.begin, mapping.begin);
  const auto bytes = static_cast<std::int64_t>(std::min(item.begin + item.size, mapping.end) - begin);
  const core::TraceSpan span(to_device ? "map to" : "map from", line, bytes);
  const auto [block, offset] = mapping.at(begin);
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  void *host = reinterpret_cast<void *>(begin);
  to_device ? block->write(offset, host, bytes) : block->read(offset, host, bytes);
}

Mapping &add(Table &table, const Item &item) {
  if (item.begin == 0) throw Error(item.text() + " is mapped, but its pointer is null");
  const std::uintptr_t base = item.pointer();
  // Some members of a struct may start less aligned than others among them must be.
  const std::size_t padding = base != item.begin && !item.has(Item::to | Item::from) ? item.begin % 64 : 0;
  const Place start{std::make_shared<Block>(table.device, table.era, padding + item.size),
                    static_cast<std::int64_t>(padding)};
  return table.add({item.begin, item.begin + item.size, start, 0, base == item.begin ? 0 : base});
}

void attach(Table &table, const Item &item) {
  const Mapping *holder = table.overlapping(item.base, sizeof(void *));
  const Place target = holder && holder->holds(item.base, sizeof(void *)) ? place_of(table, item) : Place();
  if (!target) return;
  const auto [block, offset] = holder->at(item.base);
  block->attach(offset, target, table.address_of(target));
}

} // namespace

std::uintptr_t Item::pointer() const {
  std::uintptr_t value = base;
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  if (has(attaches)) std::memcpy(&value, reinterpret_cast<const void *>(base), sizeof value);
  return value;
}

std::string Item::text() const {
  const std::string_view rest = name && *name ? name + 1 : "unknown", spelling = rest.substr(0, rest.find(';'));
  return spelling == "unknown" ? "a struct's range of members" : "'" + std::string(spelling) + "'";
}

Place place_of(Table &table, const Item &item) {
  const Mapping *mapping = is_mapped(item) ? table.overlapping(item.begin, item.size) : table.behind(item.begin);
  return mapping ? mapping->at(item.pointer()) : Place();
}

void enter(Table &table, const std::vector<Item> &items, std::string_view line) {
  std::unordered_map<Mapping *, bool> is_new;
  for (const Item &item : items) {
    if (item.size == 0 && item.has(Item::must_be_present) && !place_of(table, item))
      throw Error(item.text() + " must be present, but is not mapped");
    if (!is_mapped(item)) continue;
    Mapping *mapping = mapping_of(table, item);
    const bool was_absent = !mapping;
    if (was_absent) mapping = &add(table, item);
    const auto [known, is_first] = is_new.try_emplace(mapping, was_absent);
    if (is_first && mapping->references != Mapping::forever) ++mapping->references;
    if (item.has(Item::to) && (known->second || item.has(Item::always))) copy(*mapping, item, true, line);
  }
  for (const Item &item : items)
    if (item.has(Item::attaches)) attach(table, item);
}

void leave(Table &table, const std::vector<Item> &items, std::string_view line) {
  std::vector<std::pair<const Item *, Mapping *>> present;
  std::unordered_map<Mapping *, bool> is_deleted;
  for (const Item &item : items) {
    const bool may_be_deleted = item.size == 0 && item.has(Item::delete_);
    Mapping *mapping = is_mapped(item)  ? mapping_of(table, item)
                       : may_be_deleted ? table.overlapping(item.begin, 1)
                                        : nullptr;
    if (!mapping) continue;
    present.emplace_back(&item, mapping);
    is_deleted[mapping] |= item.has(Item::delete_);
  }
  for (const auto &[mapping, at_once] : is_deleted)
    if (mapping->references != Mapping::forever) mapping->references = at_once ? 0 : mapping->references - 1;
  for (const auto &[item, mapping] : present)
    if (item->size != 0 && item->has(Item::from) && (mapping->references == 0 || item->has(Item::always)))
      copy(*mapping, *item, false, line);
  for (const auto &entry : is_deleted)
    if (entry.first->references == 0) table.remove(*entry.first);
}

void update(Table &table, const std::vector<Item> &items, std::string_view line) {
  for (const Item &item : items)
    if (const Mapping *mapping = is_mapped(item) && item.has(Item::to | Item::from) ? mapping_of(table, item) : nullptr)
      copy(*mapping, item, item.has(Item::to), line);
}

} // namespace oclkit::offload
