/* The self-test's kernels. The host's compiler builds them too, as the reference. */
#include <assert.h>
#include <math.h>
#include <oclkit/kernel.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(name) OCL_KERNEL void check_##name(ocl_index i, const uint64_t *in, uint64_t *out)

static uint64_t mix(uint64_t hash, uint64_t value) { return (hash ^ value) * 0x100000001b3 + (hash >> 29); }

static uint64_t bits_of(const void *number, size_t size) {
  uint64_t bits = 0;
  memcpy(&bits, number, size);
  return bits;
}

CHECK(integers) {
  const uint64_t a = in[i], b = (a >> 40) | 1;
  const int32_t narrow = (int32_t)(a >> 8);
  out[i] =
      mix(mix(a / b + a % b, narrow / 77 + (narrow >> (a & 31))), (int8_t)a * (uint16_t)b + __builtin_popcountll(a));
}

CHECK(wide_integers) {
  const unsigned __int128 product = (unsigned __int128)in[i] * (in[i] ^ 0x5555);
  out[i] = mix((uint64_t)(product >> 64), (uint64_t)(product % 1000003));
}

CHECK(floats) {
  const float a = (float)(in[i] >> 40) / 1024, b = (float)(in[i] & 0xffff) + 0.3F, result = sqrtf(a) / b + a * b - a;
  out[i] = bits_of(&result, sizeof result);
}

CHECK(doubles) {
  const double a = (double)(in[i] >> 11) * 0x1p-40, b = (double)(in[i] & 0xffff) + 0.3,
               result = sqrt(a) / b + a * b - a;
  out[i] = bits_of(&result, sizeof result);
}

/* Libraries may differ in the last bits, so this tests identities. */
CHECK(mathematics) {
  const float x = (float)(in[i] & 0xffff) / 8192 + 0.5F;
  out[i] = (fabsf(sinf(x) * sinf(x) + cosf(x) * cosf(x) - 1) < 1e-5F) + 2 * (fabsf(logf(expf(x)) - x) < 1e-5F * x) +
           4 * (fabsf(powf(x, 2.5F) - x * x * sqrtf(x)) < 1e-5F * x * x * x) + 8 * (uint64_t)floorf(x);
}

CHECK(branches) {
  uint64_t value = (in[i] & 0xfff) + 1, steps = 0;
  for (; value != 1; steps++) value = value % 2 ? 3 * value + 1 : value / 2;
  out[i] = steps;
}

CHECK(pointers) {
  struct link {
    struct link *next;
    const uint64_t *shared;
    unsigned char bytes[5];
  } ring[4];
  for (int k = 0; k < 4; k++)
    ring[k] = (struct link){&ring[(k + 1 + 2 * (in[i] & 1)) % 4], in + (i ^ k), {k, 1, 2, 3, (unsigned char)i}};
  uint64_t hash = 0;
  const struct link *at = ring;
  for (int k = 0; k < 7; k++, at = at->next) hash = mix(hash, *at->shared + at->bytes[k % 5]);
  out[i] = hash;
}

static uint64_t descend(uint64_t value, int depth) {
  return depth == 0 ? value : mix(descend(value * 3, depth - 1), descend(value + 1, depth / 2));
}
CHECK(recursion) { out[i] = descend(in[i], (int)(in[i] % 7)); }

static uint64_t twice(uint64_t value) { return 2 * value; }
static uint64_t inverted(uint64_t value) { return ~value; }
CHECK(function_pointers) {
  static uint64_t (*const steps[])(uint64_t) = {twice, inverted};
  out[i] = steps[in[i] >> 9 & 1](steps[in[i] & 1](in[i]));
}

CHECK(heap) {
  const size_t count = in[i] % 5 + 1;
  uint64_t *volatile block = calloc(count, sizeof *block);
  block[count - 1] = in[i];
  out[i] = block[0] + block[count - 1] + count;
  free(block);
}

CHECK(text) {
  char text[40];
  const int length = snprintf(text, sizeof text, "%d/%5x", (int)(in[i] >> 33), (unsigned)i);
  out[i] = mix(length, strtol(text, NULL, 10));
}

CHECK(atomics) { __atomic_fetch_add((uint32_t *)out + in[i] % 61, (uint32_t)(in[i] >> 50), __ATOMIC_RELAXED); }

OCL_KERNEL void check_reductions(ocl_index i, const uint64_t *in, OCL_SUM uint64_t out[256]) {
  out[in[i] >> 56] += in[i];
}

OCL_KERNEL void check_faults(ocl_index i) { assert(i != 77); }

OCL_KERNEL void check_speed(ocl_index i, const float *in, float *out) { out[i] = in[i] + 1; }
