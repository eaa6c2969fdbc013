// Prints the numbers of buckets that the host's unordered containers can have, for bits/hashtable_policy.h.
#include <cstdio>
#include <unordered_set>

int main() {
  const std::__detail::_Prime_rehash_policy policy;
  for (std::size_t count = 0; policy._M_next_bkt(count + 1) > count;) {
    count = policy._M_next_bkt(count + 1);
    std::printf("%zuU,\n", count);
  }
}
