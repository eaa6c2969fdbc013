/* Finds an address among the device's buffers, in every image. */
#include "format/abi.h"

/* The runtime sets it. It is null until the address of some buffer has been taken. */
const struct oclkit_address_table *volatile __oclkit_address_table;

/* Whether `pointer` is in a buffer or just past one. `found` then covers each such buffer. */
int __oclkit_find_buffer(uint64_t pointer, struct oclkit_address_range *found) {
  const struct oclkit_address_table *table = __oclkit_address_table;
  if (!table) return 0;
  const struct oclkit_address_range *ranges = (const struct oclkit_address_range *)(table + 1);
  uint64_t after = 0, end = table->count;
  while (after < end) {
    const uint64_t middle = (after + end) / 2;
    if (ranges[middle].begin <= pointer)
      after = middle + 1;
    else
      end = middle;
  }
  if (after == 0 || pointer > ranges[after - 1].end) return 0;
  *found = ranges[after - 1];
  if (after > 1 && ranges[after - 2].end == pointer) found->begin = ranges[after - 2].begin;
  return 1;
}

int __oclkit_is_in_buffer(uint64_t pointer) {
  struct oclkit_address_range found;
  return __oclkit_find_buffer(pointer, &found);
}
