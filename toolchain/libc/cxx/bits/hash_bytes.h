// The hash of strings and floating numbers. libstdc++ only declares it, and no device has its shared library.
// It is the 64-bit MurmurHash2, as the host's is, so that unordered containers have the same order everywhere.
#pragma once

#include_next <bits/hash_bytes.h>

inline std::size_t std::_Hash_bytes(const void *__data, size_t __size, size_t __seed) {
  const size_t __factor = 0xc6a4a7935bd1e995, __shift = 47;
  const unsigned char *__bytes = static_cast<const unsigned char *>(__data);
  size_t __hash = __seed ^ __size * __factor, __word = 0;
  for (size_t __at = 0; __at < __size; ++__at) {
    __word |= size_t(__bytes[__at]) << __at % 8 * 8;
    if (__at % 8 != 7) continue;
    __word *= __factor;
    __hash = (__hash ^ (__word ^ __word >> __shift) * __factor) * __factor;
    __word = 0;
  }
  if (__size % 8 != 0) __hash = (__hash ^ __word) * __factor;
  __hash = (__hash ^ __hash >> __shift) * __factor;
  return __hash ^ __hash >> __shift;
}
