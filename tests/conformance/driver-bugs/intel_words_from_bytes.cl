// Intel's CPU runtime 2026 aborts with "Cannot select" on a processor that has AVX2 and not AVX-512.
__constant uchar key[192] __attribute__((aligned(64))) = {1, 2, 3, 4, 5, 6, 7, 8, 9};

#define BYTE(p, i) ((ulong)(p)[i] << 8 * i)
#define WORD(p) (BYTE(p, 0) | BYTE(p, 1) | BYTE(p, 2) | BYTE(p, 3) | BYTE(p, 4) | BYTE(p, 5) | BYTE(p, 6) | BYTE(p, 7))
#define STEP(i)                                                                                                        \
  {                                                                                                                    \
    ulong word = WORD(in + 64 * n + 8 * i), mixed = word ^ WORD(key + 8 * n + 8 * i);                                  \
    sums[i ^ 1] += word;                                                                                               \
    sums[i] += (mixed >> 32) * (uint)mixed;                                                                            \
  }

__attribute__((noinline)) void stir(__global uchar *in, ulong count, __global ulong *out) {
  ulong sums[8] = {0};
  for (ulong n = 0; n < count; ++n) {
    STEP(0) STEP(1) STEP(2) STEP(3) STEP(4) STEP(5) STEP(6) STEP(7)
  }
  for (int i = 0; i < 8; ++i) out[i] = sums[i];
}

__kernel void bug(__global ulong *data) {
  stir((__global uchar *)(data + 16), data[2], data + 8);
  data[0] = data[8];
  data[1] = 0;
}
