#include "offload/type_layout.hpp"

#include "format/descriptor.hpp"

#include <algorithm>
#include <cstring>
#include <map>
#include <mutex>

namespace oclkit::offload {
namespace {

/// No code on a device reads a descriptor's version, so that can tell which the host has allocated.
constexpr std::size_t version_offset = 16;
constexpr char hosts_mark = 'h';

} // namespace

const TypeLayout *TypeLayout::of(const std::int64_t *numbers) {
  constexpr std::int64_t member_numbers = sizeof(MemberLayout) / sizeof *numbers;
  if (*numbers == 0) return nullptr;
  const std::int64_t *end = numbers + 1;
  for (std::int64_t nth = 0; nth < *numbers; ++nth) end += 3 + end[2] * member_numbers;
  static auto *const known = new std::map<std::vector<std::int64_t>, std::vector<TypeLayout>>;
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  std::vector<TypeLayout> &types = (*known)[{numbers, end}];
  if (!types.empty()) return types.data();
  types.resize(*numbers++);
  for (TypeLayout &type : types) {
    type = {numbers[0], numbers[1], std::vector<MemberLayout>(numbers[2]), types.data()};
    std::memcpy(type.members.data(), numbers + 3, type.members.size() * sizeof(MemberLayout));
    numbers += 3 + numbers[2] * member_numbers;
  }
  return types.data();
}

std::int64_t TypeLayout::device_offset(std::int64_t host_offset) const {
  const std::int64_t within = (host_offset % host_size + host_size) % host_size;
  const MemberLayout &member = *std::prev(
      std::upper_bound(members.begin() + 1, members.end(), within,
                       [](std::int64_t offset, const MemberLayout &one) { return offset < one.host_offset; }));
  const std::int64_t rest = within - member.host_offset;
  return (host_offset - within) / host_size * device_size + member.device_offset +
         (member.kind == MemberLayout::objects ? type_of(member)->device_offset(rest) : rest);
}

ArrayShape TypeLayout::Leaf::shape(std::uintptr_t host) const {
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  return {*reinterpret_cast<const HostDescriptor *>(host + host_offset), member.rank, member.size,
          member.kind == MemberLayout::pointer};
}

std::string TypeLayout::Leaf::translate(std::uintptr_t host) const {
  const ArrayShape array = shape(host);
  const std::int64_t size = target ? target->device_size : member.size;
  format::Descriptor descriptor{array.first, size, member.type_code, member.kind == MemberLayout::pointer};
  for (std::int64_t d = 0; d < member.rank; ++d) {
    const auto [lower, extent, stride] = array.dimensions[d];
    descriptor.dimensions.push_back({lower, extent, target ? stride / member.size * size : stride});
  }
  std::string bytes = descriptor.bytes();
  bytes[version_offset] = array.first == 0 ? bytes[version_offset] : hosts_mark;
  return bytes;
}

bool TypeLayout::Leaf::is_allocated_by_device(const char *descriptor) const {
  return member.kind == MemberLayout::allocatable && descriptor[version_offset] != hosts_mark &&
         std::any_of(descriptor, descriptor + sizeof(void *), [](char byte) { return byte != 0; });
}

void TypeLayout::for_each_leaf(std::int64_t begin, std::int64_t end,
                               const std::function<void(const Leaf &)> &visit) const {
  for (std::int64_t nth = begin / host_size; nth * host_size < end; ++nth)
    visit_leaves(nth * host_size, nth * device_size, begin, end, visit);
}

void TypeLayout::visit_leaves(std::int64_t host, std::int64_t device, std::int64_t begin, std::int64_t end,
                              const std::function<void(const Leaf &)> &visit) const {
  for (const MemberLayout &member : members) {
    const std::int64_t at = host + member.host_offset;
    const TypeLayout *inner = type_of(member);
    if (member.kind == MemberLayout::objects) {
      for (std::int64_t nth = 0; nth < member.size; ++nth)
        inner->visit_leaves(at + nth * inner->host_size, device + member.device_offset + nth * inner->device_size,
                            begin, end, visit);
    } else if (at < end && at + (member.kind == MemberLayout::bytes ? member.size : 1) > begin) {
      visit({member, inner, at, device + member.device_offset});
    }
  }
}

} // namespace oclkit::offload
