#include "cases.h"

#include <complex.h>

#define PRAGMA(text) _Pragma(#text)
#define REDUCE(title, type, start, operation, update)                                                                  \
  CASE(title) {                                                                                                        \
    int *x = counting(N);                                                                                              \
    type r = start;                                                                                                    \
    PRAGMA(omp target teams distribute parallel for reduction(operation : r) map(to : x[ : N]))                        \
    for (int i = 0; i < N; i++) update;                                                                                \
    printf("%.17g\n", (double)r);                                                                                      \
  }

REDUCE(sum, int, 5, +, r += x[i])
REDUCE(sum_of_doubles, double, 0.5, +, r += x[i] * 0.25)
REDUCE(sum_of_bytes, unsigned char, 9, +, r += x[i])
REDUCE(difference, long, 5, -, r -= x[i])
REDUCE(product, unsigned, 3, *, r *= x[i] | 1)
REDUCE(product_of_floats, float, 3, *, r *= x[i] == 70 ? 2 : x[i] == 0 ? -1 : 1)
REDUCE(minimum, int, 1000, min, r = x[i] < r ? x[i] : r)
REDUCE(minimum_that_stays, float, -99, min, if (x[i] < r) r = x[i])
REDUCE(maximum, double, -1e9, max, if (x[i] > r) r = x[i])
REDUCE(bitwise_and, unsigned, 0xfff0, &, r &= x[i] | 0x6f0)
REDUCE(bitwise_or, short, 0x100, |, r |= x[i] & 0x51)
REDUCE(bitwise_xor, long, 77, ^, r ^= x[i])
REDUCE(all, int, 2, &&, r = r && x[i] > -31)
REDUCE(not_all, int, 1, &&, r = r && x[i] > -30)
REDUCE(any, int, 0, ||, r = r || x[i] == 70)
REDUCE(any_already, int, 4, ||, r = r || x[i] == 71)
REDUCE(any_of_bools, _Bool, 0, ||, r = r || x[i] == 70)
REDUCE(all_of_doubles, double, 1, &&, r = r && x[i] > -31)

CASE(several) {
  int *x = counting(N), low = 0, high = 0;
  long sum = 0;
  double complex z = 1;
#pragma omp target teams distribute parallel for reduction(min : low) reduction(max : high) reduction(+ : sum, z)      \
    map(to : x[ : N])
  for (int i = 0; i < N; i++)
    low = low < x[i] ? low : x[i], high = high > x[i] ? high : x[i], sum += i, z += x[i] * I + 1;
  printf("%d %d %ld %g %g\n", low, high, sum, creal(z), cimag(z));
}

CASE(without_teams) {
  int sum = 1;
#pragma omp target parallel for reduction(+ : sum)
  for (int i = 0; i < N; i++) sum += i;
  printf("%d\n", sum);
}

CASE(collapsed) {
  long sum = 0;
  for (int n = 0; n < 40; n += 13) {
#pragma omp target teams distribute parallel for collapse(2) reduction(+ : sum)
    for (int j = 0; j < n; j++)
      for (int i = 0; i < n; i++) sum += i * j;
  }
  printf("%ld\n", sum);
}

CASE(at_each_level) {
  int sum = 3;
#pragma omp target map(sum)
#pragma omp teams reduction(+ : sum)
#pragma omp distribute
  for (int j = 0; j < 30; j++) {
#pragma omp parallel for reduction(+ : sum)
    for (int i = 0; i < j; i++) sum += i;
  }
  printf("%d\n", sum);
}

DEVICE_CASE(of_teams_alone) {
  int count = 0;
#pragma omp target teams num_teams(6) reduction(+ : count)
  count = 1;
  EXPECT(count == 6);
}

CASE(a_whole_array) {
  int *x = counting(N), bins[4][4] = {{1}};
#pragma omp target teams distribute parallel for reduction(+ : bins) map(to : x[ : N])
  for (int i = 0; i < N; i++) bins[x[i] & 3][i % 4]++;
  show(bins[0], 16);
}

CASE(a_section) {
  int *x = counting(N), n = 300, *bins = counting(n + 5), *most = counting(8);
#pragma omp target teams distribute parallel for reduction(+ : bins[ : n]) reduction(max : most[0 : 8])                \
    map(to : x[ : N])
  for (int i = 0; i < N; i++) bins[i % n] += x[i], most[i % 8] = most[i % 8] > x[i] ? most[i % 8] : x[i];
  show(bins, n + 5), show(most, 8);
}

CASE(a_section_of_present_data) {
  int *all = counting(N), *bins = all + 3, n = 20;
#pragma omp target data map(all[ : N])
#pragma omp target teams distribute parallel for reduction(+ : bins[ : n])
  for (int i = 0; i < N; i++) bins[i % n] += i;
  show(all, N);
}

CASE(a_section_in_the_middle) {
  int *bins = counting(30);
#pragma omp target teams distribute parallel for reduction(+ : bins[10 : 5])
  for (int i = 0; i < N; i++) bins[10 + i % 5] += i;
  show(bins, 30);
}

struct Best {
  int value, where;
};
#pragma omp declare reduction(better : struct Best : omp_out = omp_in.value < omp_out.value ? omp_in : omp_out)        \
    initializer(omp_priv = omp_orig)

CASE(declared) {
  struct Best best = {1 << 30, -1};
#pragma omp target teams distribute parallel for reduction(better : best)
  for (int i = 0; i < N; i++)
    if ((i - 613) * (i - 613) < best.value) best = (struct Best){(i - 613) * (i - 613), i};
  printf("%d %d\n", best.value, best.where);
}

DEVICE_CASE(the_result_stays_on_the_device) {
  int sum = 1;
#pragma omp target data map(sum)
  {
    for (int round = 0; round < 3; round++) {
#pragma omp target teams distribute parallel for reduction(+ : sum)
      for (int i = 0; i < 10; i++) sum += i;
    }
    EXPECT(sum == 1);
  }
  EXPECT(sum == 136);
}

struct Place {
  int value, where;
};
static void take_lower(struct Place *into, const struct Place *from) {
  if (from->value < into->value || (from->value == into->value && from->where < into->where)) *into = *from;
}
#pragma omp declare reduction(lowest : struct Place : take_lower(&omp_out, &omp_in)) initializer(omp_priv = {9999, -1})
#pragma omp declare reduction(both : struct Place : omp_out.value += omp_in.value, omp_out.where ^= omp_in.where)
#pragma omp declare reduction(highest:int : omp_out = omp_in > omp_out ? omp_in : omp_out)                             \
    initializer(omp_priv = omp_orig)

CASE(declared_with_an_initializer) {
  int *x = counting(N);
  struct Place best = {50, -1};
#pragma omp target teams distribute parallel for reduction(lowest : best) map(x[ : N])
  for (int i = 3; i < N; i++) take_lower(&best, &(struct Place){x[i], i});
  printf("%d %d\n", best.value, best.where);
}

CASE(declared_without_one_beside_a_sum) {
  int *x = counting(N), sum = 1;
  struct Place total = {5, 6};
#pragma omp target teams distribute parallel for reduction(both : total) reduction(+ : sum) map(x[ : N])
  for (int i = 0; i < N; i++) total.value += x[i], total.where ^= i * i, sum += i;
  printf("%d %d %d\n", total.value, total.where, sum);
}

CASE(declared_for_an_array) {
  int *x = counting(N);
  struct Place best[3] = {{0, -1}, {-99, -1}, {50, -1}};
#pragma omp target teams distribute parallel for reduction(lowest : best) map(x[ : N])
  for (int i = 0; i < N; i++) take_lower(&best[i % 3], &(struct Place){x[i], i});
  show(&best[0].value, 6);
}

CASE(declared_from_the_original) {
  int *x = counting(N), most = -1000;
#pragma omp target teams distribute parallel for reduction(highest : most) map(x[ : N])
  for (int i = 0; i < N; i++) most = x[i] - 500 > most ? x[i] - 500 : most;
  show(&most, 1);
}

CASE(an_element_and_a_section_past_the_start) {
  int *x = counting(N), *sums = counting(10), most[4] = {1, 2, 3, 4};
#pragma omp target teams distribute parallel for reduction(+ : sums[3 : 5]) reduction(max : most[2]) map(x[ : N], most)
  for (int i = 0; i < N; i++) sums[3 + i % 5] += x[i], most[2] = x[i] > most[2] ? x[i] : most[2];
  show(sums, 10), show(most, 4);
}

CASE(a_section_beside_other_data_in_one_mapping) {
  int *pool = counting(40), *first = pool + 4, *second = pool + 12, *out = pool + 20, n = 5;
#pragma omp target data map(pool[ : 40])
#pragma omp target teams distribute parallel for reduction(+ : first[ : n], second[ : n])
  for (int i = 0; i < 20; i++) first[i % n] += i, second[i % n] += 2, out[i] = 7;
  show(pool, 40);
}

DEVICE_CASE(an_array_that_each_team_assigns) {
  int v[2] = {100, 100};
#pragma omp target teams num_teams(64) reduction(+ : v)
  v[0] = 1, v[1] = 2;
  EXPECT(v[0] == 164 && v[1] == 228);
}
