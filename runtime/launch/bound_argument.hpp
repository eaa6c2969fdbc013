// One argument, as the kernel takes it.
#pragma once

#include "devices/devices.hpp"
#include "format/signature.hpp"

#include <oclkit/element.hpp>

#include <algorithm>
#include <cstring>

namespace oclkit::core {

class Storage;

struct BoundArgument {
  const format::Parameter *parameter = nullptr;
  // Copies of the parameter's, since each launch needs them.
  format::Role role = format::Role::value;
  bool read_only = false;
  Element element;
  /// A value's bytes, a reduction's place on the host, or an image or sampler.
  const void *data = nullptr;
  Storage *storage = nullptr; ///< of a buffer, unless that is null
  std::size_t offset = 0;
  std::size_t bytes = 0;
  /// How far a buffer starts past a multiple of `max_alignment`, as the kernel sees it.
  std::size_t skew = 0;
  std::uint64_t number = 0; ///< the first bytes of a value that is not floating; the elements of a reduction
  alignas(16) char converted[32];
};

/// BoundArgument::bytes of a buffer that a layer's program has set without us. A value set so has null `data`.
constexpr std::size_t unknown_size = INT64_MAX;

/// Whether no buffer that the kernel may write overlaps another argument.
bool written_buffers_are_disjoint(const std::vector<BoundArgument> &arguments);

/// Up to 8 bytes as a number. The usual sizes need no call.
inline std::uint64_t word_of(const void *data, std::size_t bytes) {
  std::uint64_t word = 0;
  bytes == 4 ? std::memcpy(&word, data, 4) : bytes == 8 ? std::memcpy(&word, data, 8) : std::memcpy(&word, data, bytes);
  return word;
}

/// Every allocation has this alignment, and no instruction needs more.
constexpr std::size_t max_alignment = 128;

/// BoundArgument::skew for a buffer `offset` bytes into memory that may be the user's. Other devices work on an aligned
/// copy.
inline std::size_t skew_of(const DeviceInfo &device, const void *host, std::size_t offset) {
  const bool in_place = host && (device.is_cpu() || device.unified_memory);
  return ((in_place ? reinterpret_cast<std::uintptr_t>(host) : 0) + offset) % max_alignment;
}

/// Says that `what` needs an alignment that the buffer does not give it.
inline std::string alignment_problem(const std::string &what, std::size_t align, std::size_t skew) {
  return what + " must be aligned to " + std::to_string(align) + " bytes, and the memory is " +
         std::to_string(skew % align) + " past a multiple of that; align it, or copy it to a new buffer";
}

/// Why a buffer cannot hold the parameter's elements; empty if it can.
inline std::string misalignment(const format::Parameter &parameter, std::size_t skew) {
  const std::size_t align = std::clamp<std::uint64_t>(parameter.type.align, 1, max_alignment);
  return skew % align == 0 ? "" : alignment_problem("its elements", align, skew);
}

} // namespace oclkit::core
