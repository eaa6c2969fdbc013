// OpenMP's device routines, as the host calls them.
#include "offload/devices.hpp"
#include "offload/host_runtime.hpp"

#include <cstdlib>
#include <cstring>

// NOLINTBEGIN(performance-no-int-to-ptr)
namespace oclkit::offload {
namespace {

bool is_host(int device) { return device == -1 || device == device_count(); }
/// Whether the host's memory is the device's.
bool is_shared(int device) { return is_host(device) || table_of(device).shares_memory(); }
std::uintptr_t number_of(const void *pointer) { return reinterpret_cast<std::uintptr_t>(pointer); }

template <class Action> auto with_table(const char *routine, int device, const Action &action) {
  return or_stop(routine, [&] {
    Table &table = table_of(device);
    const std::lock_guard lock(table.mutex);
    return action(table);
  });
}

Place find_memory(const Table &table, const void *pointer, std::size_t offset, std::size_t bytes) {
  const Place place = table.at_address(number_of(pointer) + offset);
  if (place && place.block->holds(place.offset, static_cast<std::int64_t>(bytes))) return place;
  throw Error(place ? std::to_string(bytes) + " bytes reach past the end of the device's memory"
                    : "the pointer is not to memory of that device");
}

void copy_between(void *to, const void *from, std::size_t bytes, std::size_t to_offset, std::size_t from_offset,
                  int to_device, int from_device) {
  const char *const routine = "omp_target_memcpy";
  const auto count = static_cast<std::int64_t>(bytes);
  std::string passing(is_host(to_device) || is_host(from_device) ? 0 : bytes, '\0');
  char *target = is_host(to_device) ? static_cast<char *>(to) + to_offset : passing.data();
  const char *source = is_host(from_device) ? static_cast<const char *>(from) + from_offset : target;
  if (is_host(to_device) && is_host(from_device)) std::memmove(target, source, bytes);
  if (!is_host(from_device))
    with_table(routine, from_device, [&](Table &table) {
      const Place place = find_memory(table, from, from_offset, bytes);
      place.block->peek(place.offset, target, count);
    });
  if (!is_host(to_device))
    with_table(routine, to_device, [&](Table &table) {
      const Place place = find_memory(table, to, to_offset, bytes);
      place.block->write(place.offset, source, count);
    });
}

} // namespace

OCLKIT_OPENMP int omp_get_num_devices() { return or_stop("omp_get_num_devices", device_count); }
OCLKIT_OPENMP int omp_get_initial_device() { return or_stop("omp_get_initial_device", device_count); }
OCLKIT_OPENMP int omp_get_device_num() { return or_stop("omp_get_device_num", device_count); }
OCLKIT_OPENMP int omp_is_initial_device() { return 1; }
OCLKIT_OPENMP int omp_get_default_device() { return or_stop("omp_get_default_device", default_device); }
OCLKIT_OPENMP void omp_set_default_device(int device) {
  or_stop("omp_set_default_device", [&] { set_default_device(device); });
}

OCLKIT_OPENMP void *omp_target_alloc(std::size_t bytes, int device) {
  if (bytes == 0) return nullptr;
  if (or_stop("omp_target_alloc", [&] { return is_shared(device); })) return std::malloc(bytes);
  return with_table("omp_target_alloc", device, [&](Table &table) -> void * {
    return bytes > table.device.max_buffer_size() ? nullptr : reinterpret_cast<void *>(table.allocate(bytes));
  });
}

OCLKIT_OPENMP void omp_target_free(void *pointer, int device) {
  if (!pointer || or_stop("omp_target_free", [&] { return is_shared(device); })) return std::free(pointer);
  with_table("omp_target_free", device, [&](Table &table) {
    if (!table.release(number_of(pointer))) throw Error("the pointer is not from omp_target_alloc on that device");
  });
}

OCLKIT_OPENMP int omp_target_is_present(const void *pointer, int device) {
  if (or_stop("omp_target_is_present", [&] { return is_host(device); })) return 1;
  return with_table("omp_target_is_present", device,
                    [&](Table &table) { return table.overlapping(number_of(pointer), 1) ? 1 : 0; });
}

OCLKIT_OPENMP int omp_target_is_accessible(const void *, std::size_t, int device) {
  return or_stop("omp_target_is_accessible", [&] { return is_shared(device) ? 1 : 0; });
}

OCLKIT_OPENMP void *omp_get_mapped_ptr(const void *pointer, int device) {
  if (or_stop("omp_get_mapped_ptr", [&] { return is_host(device); })) return const_cast<void *>(pointer);
  return with_table("omp_get_mapped_ptr", device, [&](Table &table) -> void * {
    const Mapping *mapping = table.overlapping(number_of(pointer), 1);
    if (!mapping) return nullptr;
    mapping->start.block->expose();
    return reinterpret_cast<void *>(table.address_of(mapping->at(number_of(pointer))));
  });
}

OCLKIT_OPENMP int omp_target_memcpy(void *to, const void *from, std::size_t bytes, std::size_t to_offset,
                                    std::size_t from_offset, int to_device, int from_device) {
  if (bytes == 0) return 0;
  if (!to || !from) return -1;
  or_stop("omp_target_memcpy", [&] { copy_between(to, from, bytes, to_offset, from_offset, to_device, from_device); });
  return 0;
}

OCLKIT_OPENMP int omp_target_memcpy_rect(void *to, const void *from, std::size_t size, int dimensions,
                                         const std::size_t *volume, const std::size_t *to_offsets,
                                         const std::size_t *from_offsets, const std::size_t *to_lengths,
                                         const std::size_t *from_lengths, int to_device, int from_device) {
  if (!to && !from) return INT32_MAX;
  if (!to || !from || dimensions < 1) return -1;
  std::size_t rows = 1;
  for (int nth = 0; nth + 1 < dimensions; ++nth) rows *= volume[nth];
  for (std::size_t row = 0; row < rows; ++row) {
    const auto start = [&](const std::size_t *offsets, const std::size_t *lengths) {
      std::size_t bytes = offsets[dimensions - 1] * size, stride = size, rest = row;
      for (int nth = dimensions - 2; nth >= 0; rest /= volume[nth--])
        bytes += (offsets[nth] + rest % volume[nth]) * (stride *= lengths[nth + 1]);
      return bytes;
    };
    omp_target_memcpy(to, from, volume[dimensions - 1] * size, start(to_offsets, to_lengths),
                      start(from_offsets, from_lengths), to_device, from_device);
  }
  return 0;
}

OCLKIT_OPENMP int omp_target_associate_ptr(const void *host, const void *memory, std::size_t bytes, std::size_t offset,
                                           int device) {
  if (!host || !memory || bytes == 0 || or_stop("omp_target_associate_ptr", [&] { return is_host(device); })) return -1;
  return with_table("omp_target_associate_ptr", device, [&](Table &table) {
    const Place place = find_memory(table, memory, offset, bytes);
    if (const Mapping *known = table.overlapping(number_of(host), bytes))
      return known->begin == number_of(host) && known->start.block == place.block && known->start.offset == place.offset
                 ? 0
                 : -1;
    table.add({number_of(host), number_of(host) + bytes, place, Mapping::forever});
    return 0;
  });
}

OCLKIT_OPENMP int omp_target_disassociate_ptr(const void *host, int device) {
  if (or_stop("omp_target_disassociate_ptr", [&] { return is_host(device); })) return -1;
  return with_table("omp_target_disassociate_ptr", device, [&](Table &table) {
    const Mapping *known = table.overlapping(number_of(host), 1);
    if (!known || known->begin != number_of(host) || known->references != Mapping::forever ||
        known->start.block->is_variable() || known->start.block->is_host())
      return -1;
    table.remove(*known);
    return 0;
  });
}

} // namespace oclkit::offload
// NOLINTEND(performance-no-int-to-ptr)
