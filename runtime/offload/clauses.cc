#include "offload/clauses.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

namespace oclkit::offload {
namespace {

bool is_mapped(const Item &item) { return item.size != 0 && !item.has(Item::is_literal | Item::is_private); }

/// Null if none of it is present. Only an item that the program has not spelled out may be present in part.
Mapping *mapping_of(Table &table, const Item &item) {
  // What clang says of such a section is wrong unless its lengths are constants.
  if (item.has(Item::is_strided))
    throw Error(item.text() + " has gaps, which is not supported; name a contiguous section");
  if (static_cast<std::int64_t>(item.size) < 0) throw Error(item.text() + " has a negative length");
  Mapping *found = table.overlapping(item.begin, item.size);
  if (!found && item.has(Item::must_be_present)) throw Error(item.text() + " must be present, but is not mapped");
  if (!found || found->holds(item.begin, item.size) || item.has(Item::is_implicit)) return found;
  throw Error(item.text() + " has " + std::to_string(item.size) + " bytes, and overlaps in part with " +
              std::to_string(found->end - found->begin) + " bytes that are already mapped; map the whole of it first");
}

Mapping &add(Table &table, const Item &item) {
  if (item.begin == 0) throw Error(item.text() + " is mapped, but its pointer is null");
  Mapping mapping{item.begin, item.begin + item.size, {}};
  mapping.layout = item.layout, mapping.is_borrowed = item.has(Item::borrows);
  if (item.layout)
    mapping.start.block =
        std::make_shared<Block>(table.device, table.era, item.size / item.layout->host_size * item.layout->device_size);
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  if (mapping.is_borrowed)
    mapping.start.block =
        std::make_shared<Block>(table.device, table.era, reinterpret_cast<void *>(item.begin), item.size);
  if (mapping.start) return table.add(mapping);
  const std::uintptr_t base = item.pointer();
  // Some members of a struct may start less aligned than others among them must be; and tilings want an aligned base.
  const std::size_t padding = (item.begin - base) % 64;
  const Place start{std::make_shared<Block>(table.device, table.era, padding + item.size),
                    static_cast<std::int64_t>(padding)};
  return table.add({item.begin, item.begin + item.size, start, 0, base == item.begin ? 0 : base});
}

/// For `map(s.p[0:n])`, clang lists `s.p` too, before the members that are named. That must not count as a map of `s`.
bool only_holds_pointers(const Item &item, const Items &items) {
  const Item *const end = items.data() + items.size(), *member = &item + 1;
  while (member != end && member->has(Item::is_member) && member->has(Item::attaches)) ++member;
  return !item.has(Item::is_member | Item::attaches | Item::to | Item::from) && member != &item + 1 &&
         (member == end || !member->has(Item::is_member));
}

void attach(Table &table, const Item &item) {
  const Mapping *holder = table.overlapping(item.base, sizeof(void *));
  const Place target = holder && holder->holds(item.base, sizeof(void *)) ? place_of(table, item) : Place();
  if (!target) return;
  const auto [block, offset] = holder->at(item.base);
  table.changes += block->attach(offset, target, table.address_of(target));
}

} // namespace

// A file's name may have semicolons, so the fields count from the end.
std::string Line::text() const {
  std::string_view rest = fields ? fields : ";unknown;;0;0;;", line;
  for (int field = 0; field < 5; ++field) {
    const std::size_t cut = std::min(rest.rfind(';'), rest.size());
    if (field == 3) line = rest.substr(std::min(cut + 1, rest.size()));
    rest = rest.substr(0, cut);
  }
  return std::string(rest.substr(rest.empty() ? 0 : 1)).append(":").append(line);
}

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

void enter(Table &table, const Items &items, const Line &line) {
  const std::uint64_t construct = ++table.constructs;
  for (const Item &item : items) {
    if (item.size == 0 && item.has(Item::must_be_present) && !place_of(table, item))
      throw Error(item.text() + " must be present, but is not mapped");
    if (!is_mapped(item)) continue;
    Mapping *mapping = mapping_of(table, item);
    const bool is_holder = only_holds_pointers(item, items);
    if (!mapping) (mapping = &add(table, item))->is_holder = is_holder;
    if (is_holder && !mapping->is_holder) continue;
    if (std::exchange(mapping->counted_by, construct) != construct && mapping->references != Mapping::forever)
      ++mapping->references;
    if (item.has(Item::to) && (mapping->references == 1 || item.has(Item::always))) copy(*mapping, item, true, line);
  }
  const Item *previous = nullptr;
  for (const Item &item : items) {
    if (!item.has(Item::attaches)) continue;
    // clang gives each reference that is a member the place of the first.
    if (previous && previous->base == item.base && is_mapped(item) && is_mapped(*previous) &&
        place_of(table, item).block != place_of(table, *previous).block)
      throw Error(
          previous->text() + " and " + item.text() +
          " cannot both be mapped; if they are references in a class, map local references to the same objects");
    attach(table, *(previous = &item));
  }
}

bool leave(Table &table, const Items &items, const Line &line) {
  const std::uint64_t construct = ++table.constructs;
  const auto mapping_for = [&](const Item &item) {
    return is_mapped(item)                             ? mapping_of(table, item)
           : item.size == 0 && item.has(Item::delete_) ? table.overlapping(item.begin, 1)
                                                       : nullptr;
  };
  bool has_work = false, has_copied = false;
  for (const Item &item : items) {
    Mapping *mapping = mapping_for(item);
    if (!mapping || (!mapping->is_holder && only_holds_pointers(item, items))) continue;
    if (mapping->references != Mapping::forever) {
      mapping->references -= std::exchange(mapping->counted_by, construct) != construct;
      if (item.has(Item::delete_)) mapping->references = 0;
    }
    has_work |= mapping->references == 0 || item.has(Item::always);
  }
  if (!has_work) return false;
  for (const Item &item : items)
    if (const Mapping *mapping = item.size != 0 && item.has(Item::from) ? mapping_for(item) : nullptr;
        mapping && (mapping->references == 0 || item.has(Item::always)))
      copy(*mapping, item, false, line), has_copied = true;
  for (const Item &item : items)
    if (const Mapping *mapping = item.has(Item::is_literal | Item::is_private)
                                     ? nullptr
                                     : table.overlapping(item.begin, std::max<std::size_t>(item.size, 1));
        mapping && mapping->references == 0)
      table.remove(*mapping);
  return has_copied;
}

void update(Table &table, const Items &items, const Line &line) {
  for (const Item &item : items)
    if (const Mapping *mapping = is_mapped(item) && item.has(Item::to | Item::from) ? mapping_of(table, item) : nullptr)
      copy(*mapping, item, item.has(Item::to), line);
}

} // namespace oclkit::offload
