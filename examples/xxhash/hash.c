/* The system's xxhash.h, as it is: a library that was never meant for a device. */
#define XXH_INLINE_ALL
#include <xxhash.h>

#include <oclkit/kernel.h>
#include <stdint.h>

/* Key i is the bytes of `text` from starts[i] up to starts[i + 1]. */
OCL_KERNEL void hash_keys(ocl_index i, const char *text, const uint32_t *starts, uint64_t seed, uint64_t *hashes) {
  hashes[i] = XXH64(text + starts[i], starts[i + 1] - starts[i], seed);
}
