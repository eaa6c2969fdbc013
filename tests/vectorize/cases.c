/* One kernel for each way of widening. A kernel whose name starts with `scalar_` must be left scalar. */
#include "kernel.h"

#include <Random123/philox.h>
#include <Random123/threefry.h>
#include <stdlib.h>

#define INDEX (y * n + (x - x0))

OCL_KERNEL void neighbours_by_int(PARAMETERS) {
  int column = x - x0, i = (int)y * n + column;
  if (column > 0 && column < n - 1) moved[i].x = floats[i - 1] - 2 * floats[i] + floats[i + 1];
}

OCL_KERNEL void neighbours_by_unsigned(PARAMETERS) {
  unsigned i = INDEX;
  words[i] = (i > 0 ? bytes[i - 1] : 0) + (i + 1 < (unsigned)count ? shorts[i + 1] : 0);
}

OCL_KERNEL void index_wraps_between_lanes(PARAMETERS) {
  longs[INDEX] = (uint64_t)(int)x + (uint32_t)x + (uint8_t)x;
  *sum += (int)x;
}

OCL_KERNEL void periodic_and_clamped(PARAMETERS) {
  int i = INDEX, before = i == 0 ? count - 1 : i - 1, after = i + 2 < count ? i + 2 : count - 1;
  words[i] = ints[before] * 3 + ints[after] * 5 + ints[(i + 7) % count];
}

OCL_KERNEL void search(PARAMETERS) {
  int i = INDEX, low = 0, high = count - 1;
  while (high - low > 1 + i % 3) {
    const int middle = (low + high) / 2;
    if (floats[middle] > floats[i])
      high = middle;
    else
      low = middle;
  }
  words[i] = low + shorts[high];
  if (low % 2) flags[i] = bytes[low];
  bins[high % 8]++;
  *sum += low;
}

OCL_KERNEL void records_and_reversal(PARAMETERS) {
  Point point = points[INDEX];
  moved[count - 1 - INDEX] = (Point){point.z - origin.x, point.x * origin.y, point.y};
  flags[count - 1 - INDEX] = bytes[count - 1 - INDEX] + 1;
}

OCL_KERNEL void escape_time(PARAMETERS) {
  float cr = floats[INDEX] / 2, ci = doubles[INDEX] / 20, zr = 0, zi = 0;
  int step = 0;
  for (; step < count && zr * zr + zi * zi <= 4; step++) {
    float next = zr * zr - zi * zi + cr;
    zi = 2 * zr * zi + ci;
    zr = next;
  }
  words[INDEX] = step;
  moved[INDEX].x = zr;
}

OCL_KERNEL void two_loops_left_at_once(PARAMETERS) {
  int a, b = 0;
  for (a = 0; a < n % 9; a++)
    for (b = 0; b < n % 7; b++)
      if (a * b == ints[INDEX]) goto found;
  a = -1;
found:
  words[INDEX] = a * 100 + b;
}

OCL_KERNEL void loop_with_three_entries(PARAMETERS) {
  unsigned v = words[INDEX];
  int fuel = 40;
  if (v % 3 == 1) goto second;
  if (v % 3 == 2) goto third;
first:
  v = v * 5 + 1;
  if (!fuel--) goto done;
  if (v & 8) goto third;
second:
  v ^= v >> 3;
  if (!fuel--) goto done;
  if (v & 2) goto first;
third:
  v += 0x9e37;
  if (!fuel--) goto done;
  if (v & 16) goto second;
  goto first;
done:
  words[INDEX] = v;
}

OCL_KERNEL void guarded_division(PARAMETERS) {
  int divisor = ints[INDEX], dividend = words[INDEX] | 0x80000000u;
  if (divisor != 0 && divisor != -1) words[INDEX] = dividend / divisor + (unsigned)dividend % divisor;
  if (divisor > 0) longs[INDEX] /= divisor;
  if (divisor > 50) flags[INDEX] = 9 / (n - n % 1000 * (count > 0)) + ints[1 << 28];
}

OCL_KERNEL void insertion_sort(PARAMETERS) {
  int sorted[12] = {0};
  for (int k = 0; k < 12; k++) {
    int value = ints[(INDEX + k) % count], at = k;
    for (; at > 0 && sorted[at - 1] > value; at--) sorted[at] = sorted[at - 1];
    sorted[at] = value;
  }
  words[INDEX] = sorted[bytes[INDEX] % 12];
}

OCL_KERNEL void mixed_private_record(PARAMETERS) {
  struct {
    double wide[3];
    char narrow[5];
  } own = {{1, 2, 3}, "abcd"};
  own.wide[bytes[INDEX] % 3] = doubles[INDEX];
  own.narrow[bytes[INDEX] % 5] = 1;
  longs[INDEX] = bits_of(own.wide[n % 3] + own.narrow[n % 5]);
}

OCL_KERNEL void histogram(PARAMETERS) {
  if (ints[INDEX] != 3) bins[bytes[INDEX] % 8] += 2;
  if (ints[INDEX] < *least) *least = ints[INDEX];
  *peak = fmax(*peak, doubles[INDEX]);
}

__attribute__((noinline)) static void tally(uint32_t *bins, int which) { bins[which & 7]++; }
OCL_KERNEL void accumulator_in_a_helper(PARAMETERS) { tally(bins, ints[INDEX]); }

OCL_KERNEL void counter_based_random(PARAMETERS) {
  philox4x32_ctr_t narrow = philox4x32(((philox4x32_ctr_t){{x, y}}), (philox4x32_key_t){{n}});
  threefry2x64_ctr_t wide = threefry2x64(((threefry2x64_ctr_t){{x, y}}), (threefry2x64_key_t){{n}});
  words[INDEX] = narrow.v[0] ^ narrow.v[1] ^ narrow.v[2] ^ narrow.v[3];
  longs[INDEX] = wide.v[0] + wide.v[1];
}

OCL_KERNEL void overflow_and_struct_results(PARAMETERS) {
  int product;
  ldiv_t parts = ldiv(longs[INDEX], 1000 + ints[INDEX]);
  flags[INDEX] = __builtin_mul_overflow((int)words[INDEX] >> 10, shorts[INDEX], &product);
  longs[INDEX] = (parts.quot ^ parts.rem) + product;
}

OCL_KERNEL void complex_product(PARAMETERS) {
  double _Complex z = __builtin_complex(ints[INDEX] == 2 ? INFINITY : doubles[INDEX], ints[INDEX] == 2 ? NAN : 1.0);
  z *= __builtin_complex(doubles[count - 1 - INDEX], 2.0);
  longs[INDEX] = bits_of(__real__ z) ^ bits_of(__imag__ z);
}

OCL_KERNEL void row_and_column_by_division(PARAMETERS) {
  longs[INDEX] = x / (n + 20) * 1000 + x % 150 + (uint64_t)x % (count + 40);
  words[INDEX] = (int)x / (n - 100) * 1000u + (int)x % (n + 30) + (unsigned)x / 200;
  moved[INDEX] = (Point){x, (size_t)x, (double)(int64_t)longs[INDEX]};
}

OCL_KERNEL void scalar_lock(PARAMETERS) {
  static int lock;
  while (__atomic_exchange_n(&lock, 1, __ATOMIC_ACQUIRE)) continue;
  counters[bytes[INDEX] % count]++;
  __atomic_store_n(&lock, 0, __ATOMIC_RELEASE);
}

OCL_KERNEL void scalar_thread_local(PARAMETERS) {
  static _Thread_local int scratch[4];
  for (int k = 0; k < 4; k++) scratch[k] = ints[INDEX] + k;
  words[INDEX] = scratch[bytes[INDEX] & 3];
}

OCL_KERNEL void scalar_long_double(PARAMETERS) { longs[INDEX] = bits_of(doubles[INDEX] / 3.0L + 1); }

OCL_KERNEL void scalar_variable_length_array(PARAMETERS) {
  int own[n];
  for (int k = 0; k < n; k++) own[k] = ints[k] * y;
  words[INDEX] = own[bytes[INDEX] % n];
}
