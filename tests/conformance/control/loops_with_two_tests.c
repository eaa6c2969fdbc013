/* Short loops that end by either of two tests, with values that tell which one it was. */
#include <stdio.h>

#define APART __attribute__((noinline))

APART int escape(float cr, float ci, int limit) {
  float zr = 0, zi = 0;
  int step = 0;
  while (step < limit && zr * zr + zi * zi <= 4) {
    float next = zr * zr - zi * zi + cr;
    zi = 2 * zr * zi + ci;
    zr = next;
    step++;
  }
  return step;
}

APART unsigned swapping(unsigned a, unsigned b, int limit) {
  unsigned mixed;
again:
  mixed = (a * 3 ^ b) * (b + 7) + (a >> 3);
  if (mixed % 8 == 5) return b;
  mixed += a;
  a = b;
  b = mixed * mixed + 9 * a;
  if (--limit > 0) goto again;
  return a;
}

/* One more test than C makes would divide by zero. */
APART int dividing(int divisor, int sum) {
  while (divisor != 0 && sum / divisor != 7) sum += 3 * divisor--;
  return 100 * sum + divisor;
}

APART float one_after_another(float x, int limit) {
  int first = 0, second = 0;
  for (; first < limit && x * x + 3 * x < 500; ++first) x = 1.5f * x + 1;
  for (; second < first && x * x - 2 * x > 9; ++second) x = 0.25f * x - 1;
  return x + 1000 * first + 100000 * second;
}

int main(void) {
  for (volatile int limit = 0; limit < 12; ++limit) {
    printf("%d:", limit);
    for (volatile int i = 0; i < 4; ++i)
      printf(" %d %u %d %a", escape(0.3f + 0.2f * i, 0.1f, limit), swapping(i, 11 * i + 2, limit),
             dividing(limit, 9 * i), one_after_another(i, limit));
    printf("\n");
  }
}
