#include "launch/bounds_check.hpp"

#include "format/element.hpp"
#include "memory/address_table.hpp"

#include <cstring>
#include <utility>

namespace oclkit::core {
namespace {

using Leaf = format::Node::Op;

std::int64_t signed_number(const void *bytes, unsigned bits) {
  std::uint64_t number = 0;
  if (bits == 32)
    std::memcpy(&number, bytes, 4);
  else
    std::memcpy(&number, bytes, bits / 8);
  return static_cast<std::int64_t>(number << (64 - bits)) >> (64 - bits);
}

std::string elements_text(Wide bytes, const format::Type &type) {
  const bool in_bytes = type.size == 0 || bytes % type.size != 0;
  const auto count = static_cast<std::uint64_t>(in_bytes ? bytes : bytes / type.size);
  return std::to_string(count) + (in_bytes ? " byte" : " element") + (count == 1 ? "" : "s");
}

std::uintptr_t member_value(const BoundArgument &argument, std::int32_t member) {
  return word_of(static_cast<const char *>(argument.data) + member, sizeof(void *));
}

/// The way to the byte at `offset`, as in ".fields[1].data", and the type that is there.
std::pair<std::string, const format::Type *> find_part(const format::Type &type, std::uint64_t offset) {
  if (type.kind == format::TypeKind::array && !type.element.empty() && type.element[0].size != 0) {
    const auto [path, part] = find_part(type.element[0], offset % type.element[0].size);
    return {"[" + std::to_string(offset / type.element[0].size) + "]" + path, part};
  }
  for (const format::Member &member : type.members)
    if (offset - member.offset / 8 < member.type.size) {
      const auto [path, part] = find_part(member.type, offset - member.offset / 8);
      return {(member.name.empty() ? "" : "." + member.name) + path, part};
    }
  return {"", &type};
}

/// Of the buffer, or of what the member points to. Its size is 0 if that is not known.
format::Type element_type(const format::Parameter &parameter, std::int32_t member) {
  if (member < 0) return parameter.type;
  const std::string &name = find_part(parameter.type, member).second->name;
  for (const format::Type &pointer : parameter.pointees)
    if (pointer.name == name && !pointer.element.empty()) return format::innermost(pointer.element[0]);
  return {};
}

std::string member_name(const format::Parameter &parameter, std::int32_t member) {
  const std::string path = find_part(parameter.type, member).first;
  return path.empty() ? "it" : path[0] == '[' ? "its element '" + path + "'" : "its member '" + path.substr(1) + "'";
}

} // namespace

BoundsCheck::BoundsCheck(const format::Kernel &kernel, const format::Variant &variant, const KnownPointers *pointers)
    : kernel_(kernel), footprint_(variant.footprint < 0 ? nullptr : &kernel.footprints[variant.footprint]),
      indices_(kernel.index_count()), pointers_(pointers) {
  if (!footprint_) return;
  for (const format::BufferAccess &access : footprint_->accesses) {
    if ((access.member >= 0) != (pointers != nullptr)) continue;
    const std::uint32_t argument = access.parameter - (access.is_in_export ? 0 : indices_);
    auto known = std::find_if(buffers_.begin(), buffers_.end(), [&](const Buffer &b) {
      return b.argument == argument && b.member == access.member && b.is_in_export == access.is_in_export;
    });
    if (known == buffers_.end()) known = buffers_.insert(known, {argument, access.member, access.is_in_export, 0});
    known->skew_mask |= access.align - 1;
    accesses_.emplace_back(&access, known - buffers_.begin());
  }
  search_.emplace(footprint_->nodes);
  for (std::uint32_t i = 0; i < footprint_->nodes.size(); ++i) {
    const format::Node &node = footprint_->nodes[i];
    if (node.op == Leaf::constant)
      search_->set(i, Interval::at(node.value));
    else if (node.op != Leaf::unknown && node.operand_count() == 0)
      leaves_.push_back(i);
  }
  launch_.leaves.resize(leaves_.size());
  launch_.rooms.resize(buffers_.size());
}

Interval leaf_value(const format::Kernel &kernel, const format::Node &leaf, const IndexSpace &space,
                    const std::vector<BoundArgument> &arguments) {
  if (leaf.op == Leaf::constant) return Interval::at(leaf.value);
  if (leaf.op == Leaf::unknown) return {};
  if (leaf.op == Leaf::argument || leaf.op == Leaf::present) {
    const BoundArgument &argument = arguments[leaf.a - kernel.index_count()];
    if (leaf.op == Leaf::present) return {argument.bytes != 0 && argument.bytes != unknown_size, argument.bytes != 0};
    if (!argument.data || argument.bytes < leaf.b + leaf.bits / 8) return {};
    return Interval::at(signed_number(static_cast<const char *>(argument.data) + leaf.b, leaf.bits));
  }
  if (leaf.op == Leaf::index && space.folded) {
    const auto [begin, extent] = space.of_index(leaf.a);
    return {begin, Wide{begin} + extent - 1};
  }
  const std::uint64_t group = kernel.required_group.empty() ? space.local[leaf.a] : kernel.required_group[leaf.a];
  const bool padded = space.padded && kernel.language == format::Language::opencl;
  const Wide begin = space.begin[leaf.a];
  const Wide size = padded && group != 0 ? round_up(space.extent(leaf.a), group) : space.extent(leaf.a);
  switch (leaf.op) {
  case Leaf::index: return Interval{begin, begin + size - 1} & Interval{};
  case Leaf::range_begin: return Interval::at(begin);
  case Leaf::range_size:
    return (padded && group == 0) || size > INT64_MAX ? Interval{1, INT64_MAX} : Interval::at(size);
  default: return group == 0 || group > INT64_MAX ? Interval{1, INT64_MAX} : Interval::at(group);
  }
}

Interval BoundsCheck::room_of(const Buffer &buffer, const BoundArgument &argument) const {
  if (buffer.member >= 0 && !argument.data) return {};
  const format::Parameter &parameter = *argument.parameter;
  // A kernel works on its own copy of a reduction.
  if (parameter.is_reduction()) return {0, Wide{argument.number} * parameter.type.size};
  if (buffer.member < 0) return argument.bytes == unknown_size ? Interval{} : Interval{0, argument.bytes};
  const std::uintptr_t pointer = member_value(argument, buffer.member);
  if (pointer == 0) return Interval::at(0);
  const auto [begin, end] = pointers_->table.span_at(pointer);
  return begin == end ? Interval{} : Interval{Wide{begin} - pointer, Wide{end} - pointer};
}

std::string BoundsCheck::describe_room(const Buffer &buffer, const BoundArgument &argument,
                                       const Interval &room) const {
  const std::string elements = elements_text(room.high, element_type(*argument.parameter, buffer.member));
  if (buffer.member < 0) return room.high == 0 ? "the buffer is null or empty" : "the buffer has " + elements;
  return member_name(*argument.parameter, buffer.member) +
         (member_value(argument, buffer.member) == 0 ? " is null" : " points to " + elements);
}

std::optional<BoundsCheck::Problem> BoundsCheck::find(const IndexSpace &space,
                                                      const std::vector<BoundArgument> &arguments) {
  if (accesses_.empty() || space.empty()) return {};
  return is_in_safe_region(space, arguments) ? std::nullopt : search(arguments);
}

// It also sets `launch_`.
bool BoundsCheck::is_in_safe_region(const IndexSpace &space, const std::vector<BoundArgument> &arguments) {
  bool is_inside = region_is_safe_, is_aligned = true;
  for (std::size_t i = 0; i < leaves_.size(); ++i) {
    const Interval &value = launch_.leaves[i] = leaf_value(kernel_, footprint_->nodes[leaves_[i]], space, arguments);
    is_inside = is_inside && value.low >= region_.leaves[i].low && value.high <= region_.leaves[i].high;
  }
  for (std::size_t i = 0; i < buffers_.size(); ++i) {
    const Buffer &buffer = buffers_[i];
    const Interval &room = launch_.rooms[i] = room_of(buffer, source_of(buffer, arguments));
    is_inside = is_inside && room.low <= region_.rooms[i].low && room.high >= region_.rooms[i].high;
    is_aligned = is_aligned && (source_of(buffer, arguments).skew & buffer.skew_mask) == 0;
  }
  return is_aligned && (is_inside || grow_region());
}

// Takes `launch_` in, and goes as far again in its direction as is safe. If that fails, it starts anew from `launch_`.
bool BoundsCheck::grow_region() {
  constexpr unsigned longest_pause = 1024, most_halvings = 12;
  if (pause_left_ != 0) return --pause_left_, false;
  if (region_.rooms.empty()) return region_ = launch_, false;
  Region both = region_;
  for (std::size_t i = 0; i < leaves_.size(); ++i) both.leaves[i] = both.leaves[i] | launch_.leaves[i];
  for (std::size_t i = 0; i < both.rooms.size(); ++i) both.rooms[i] = both.rooms[i] & launch_.rooms[i];
  if (region_is_safe_ = is_safe(both); !region_is_safe_) {
    region_ = launch_;
    pause_left_ = pause_ = std::min(2 * pause_ + 1, longest_pause);
    return false;
  }
  Region wider = both;
  for (unsigned halvings = 0; halvings < most_halvings; ++halvings) {
    bool is_wider = false;
    for (std::size_t i = 0; i < leaves_.size(); ++i) {
      const auto [low, high] = both.leaves[i];
      const Wide step = (high - low) >> halvings;
      const Interval next{low < region_.leaves[i].low ? low - step : low,
                          high > region_.leaves[i].high ? high + step : high};
      wider.leaves[i] = next & Interval{};
      is_wider |= wider.leaves[i].low < low || wider.leaves[i].high > high;
    }
    if (!is_wider) break;
    if (is_safe(wider)) return region_ = std::move(wider), true;
  }
  return region_ = std::move(both), true;
}

// Whether `search` would find no access out of bounds in any of the region's launches.
bool BoundsCheck::is_safe(const Region &region) {
  for (std::size_t i = 0; i < leaves_.size(); ++i) search_->set(leaves_[i], region.leaves[i]);
  search_->start();
  return std::none_of(accesses_.begin(), accesses_.end(), [&](const auto &entry) {
    const format::BufferAccess &access = *entry.first;
    const Interval &room = region.rooms[entry.second];
    return room.high != unknown_size && (search_->may_find(access, access.end, {room.high + 1, INT64_MAX}) ||
                                         search_->may_find(access, access.begin, {INT64_MIN, room.low - 1}));
  });
}

std::optional<BoundsCheck::Problem> BoundsCheck::search(const std::vector<BoundArgument> &arguments) {
  for (std::size_t i = 0; i < leaves_.size(); ++i) search_->set(leaves_[i], launch_.leaves[i]);
  search_->start();
  for (const auto &[listed, place] : accesses_) {
    const format::BufferAccess &access = *listed;
    const Buffer &buffer = buffers_[place];
    const BoundArgument &argument = source_of(buffer, arguments);
    const auto problem = [&](std::string text) {
      return Problem{buffer.argument, std::move(text), buffer.is_in_export};
    };
    const Interval &room = launch_.rooms[place];
    const auto elements = [&](Wide bytes) {
      return elements_text(bytes, element_type(*argument.parameter, access.member));
    };
    if (room.high == unknown_size) continue;
    if (search_->find(access, access.end, {room.high + 1, INT64_MAX}))
      return problem(describe_room(buffer, argument, room) + ", and " + describe_witness(access) + " needs " +
                     elements(search_->found(access.end).low) +
                     (access.member >= 0 && member_value(argument, access.member) == 0
                          ? "; set it to a buffer's address()"
                          : "; pass a larger buffer, or change the range"));
    if (search_->find(access, access.begin, {INT64_MIN, room.low - 1}))
      return problem(
          describe_witness(access) + " is " + elements(room.low - search_->found(access.begin).high) +
          " before the start of the buffer" +
          (access.member < 0 ? "" : " that " + member_name(*argument.parameter, access.member) + " points into") +
          "; change the range, or guard the access");
    // This is a kernel that casts its parameter to a pointer to vectors.
    const std::size_t align = std::min<std::size_t>(access.align, max_alignment);
    if (argument.skew % align == 0 || !search_->find(access, access.begin, {})) continue;
    if (const Interval &offset = search_->found(access.begin);
        offset.is_point() && (offset.low + argument.skew) % align != 0)
      return problem(
          alignment_problem(describe_witness(access), align, static_cast<std::size_t>(offset.low + argument.skew)));
  }
  return {};
}

/// "the write at ramp.c:3 for i = 999"
std::string BoundsCheck::describe_witness(const format::BufferAccess &access) const {
  std::array<std::string, format::max_indices> indices;
  for (std::size_t i = 0; i < footprint_->nodes.size(); ++i)
    if (const format::Node &node = footprint_->nodes[i]; node.op == Leaf::index && search_->found(i).is_point())
      indices[node.a] =
          (node.a < indices_ ? kernel_.parameters[node.a].name : "get_global_id(" + std::to_string(node.a) + ")") +
          " = " + std::to_string(static_cast<std::int64_t>(search_->found(i).low));
  std::string text = (access.writes ? "the write at " : "the read at ") + access.location.text();
  const char *joint = " for ";
  for (const std::string &index : indices)
    if (!index.empty()) text += std::exchange(joint, ", ") + index;
  return text;
}

} // namespace oclkit::core
