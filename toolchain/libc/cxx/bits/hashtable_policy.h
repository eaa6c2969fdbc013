// When an unordered container grows, and to what size. libstdc++ only declares these, and no device has its shared
// library. The order of the elements depends on the sizes, so they are the host's.
#pragma once

#include_next <bits/hashtable_policy.h>

inline std::size_t std::__detail::_Prime_rehash_policy::_M_next_bkt(size_t __least) const {
  static const size_t __counts[] = {
#include <bits/oclkit_bucket_counts.h>
  };
  if (__least == 0) return 1;
  const size_t *__count = __counts;
  for (; *__count < __least; ++__count)
    if (__count == __counts + sizeof __counts / sizeof *__counts - 1) break;
  const double __capacity = double(*__count) * _M_max_load_factor;
  _M_next_resize = __capacity < double(size_t(-1)) ? size_t(__capacity) : size_t(-1);
  return *__count;
}

inline std::pair<bool, std::size_t>
std::__detail::_Prime_rehash_policy::_M_need_rehash(size_t __buckets, size_t __elements, size_t __added) const {
  const size_t __first_capacity = 11;
  size_t __wanted = __elements + __added;
  if (__wanted <= _M_next_resize) return {false, 0};
  if (_M_next_resize == 0 && __wanted < __first_capacity) __wanted = __first_capacity;
  const size_t __filled = size_t(double(__wanted) / _M_max_load_factor), __grown = __buckets * _S_growth_factor;
  if (__filled >= __buckets) return {true, _M_next_bkt(__filled < __grown ? __grown : __filled + 1)};
  _M_next_resize = size_t(double(__buckets) * _M_max_load_factor);
  return {false, 0};
}
