#include <oclkit/kernel.h>

#define ADD(x, value)                                                                                                  \
  do {                                                                                                                 \
    const int added = value;                                                                                           \
    _Pragma("omp atomic") x += added;                                                                                  \
  } while (0)
#define NEXT(x) ({ _Pragma("omp atomic") x += 1; })
#define KIND capture

struct Shared {
  long add, reversed, ticket[6], swapped, swaps, bins[4], largest, calls, winners, owner;
  double real, smallest;
  _Complex double wave;
  float single;
  unsigned bits, flag;
  short narrow;
  unsigned char bytes[2];
  unsigned low : 20, high : 12;
};

static long counted(long *calls) { return ++*calls; }

static void add_to(double *sum, double value) {
#pragma omp atomic
  *sum += value;
}

/* Each ticket is drawn once, so each element gets the same additions in any order. */
static void draw(struct Shared *s, long *tickets) {
  long t[6];
#pragma omp atomic capture
  t[0] = s->ticket[0]++;
#pragma omp atomic KIND
  t[1] = s->ticket[1] += 1;
#pragma acc atomic capture
  {
    t[2] = s->ticket[2];
    s->ticket[2] = 1 + s->ticket[2];
  }
#pragma omp atomic capture acq_rel
  {
    s->ticket[3] -= 1.0;
    t[3] = s->ticket[3];
  }
#pragma omp atomic read acquire
  t[4] = s->ticket[4];
  for (long seen = -1; seen != t[4];) {
    if (seen >= 0) t[4] = seen;
#pragma omp atomic compare capture
    {
      seen = s->ticket[4];
      if (s->ticket[4] == t[4]) s->ticket[4] = t[4] + 1;
    }
  }
  t[1] -= 1, t[3] = -t[3] - 1;
  for (int k = 0; k < 5; k++)
#pragma omp atomic
    tickets[t[k]] += 1 << 4 * k;
}

OCL_KERNEL void update(ocl_index i, long *words, long *tickets, OCL_SUM double *sum) {
  struct Shared *s = (struct Shared *)words;
  long calls = 0, old, won;
  draw(s, tickets);
  ADD(s->add, i % 7);
  NEXT(s->add);
#pragma omp atomic update seq_cst hint(0)
  s->reversed = 5 - s->reversed;
#pragma omp atomic
  s->bins[i % 2 ? i % 3 : 3] = s->bins[i % 2 ? i % 3 : 3] + (i % 5 ? counted(&calls) : 2.0);
#pragma omp atomic
  s->calls += calls;
#pragma acc atomic update
  s->real -= 0.5;
#pragma omp atomic
  s->single += 0.25;
#pragma omp atomic
  s->wave += __builtin_complex(1.0, 2.0);
#pragma omp atomic
  s->bits ^= i * 2654435761U;
  if (i == 0)
#pragma omp atomic write
    s->flag = 7;
  else
#pragma omp atomic
    s->narrow--;
  switch (i % 3) {
  case 1:
#pragma omp atomic
    s->bytes[i % 2] += 3;
    break;
  default:
#pragma omp atomic
    s->low++;
#pragma omp atomic
    s->high += 5;
  }
#pragma omp atomic compare
  if (s->largest < i % 1000) s->largest = i % 1000;
#pragma omp atomic compare
  s->smallest = s->smallest > -i ? -i : s->smallest;
#pragma omp atomic compare capture
  {
    won = s->owner == 0;
    if (won) s->owner = 1;
  }
#pragma omp atomic
  s->winners += won;
#pragma omp atomic capture
  {
    old = s->swapped;
    s->swapped = 1;
  }
#pragma omp atomic
  s->swaps += old;
#pragma omp atomic
  *sum += 1;
  add_to(sum, 2);
}
