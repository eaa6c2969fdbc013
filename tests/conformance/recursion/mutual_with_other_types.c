#include <math.h>
#include <stdio.h>

static float halve(float x, short depth);

static void record(long *log, int depth) {
  *log = *log * 3 + depth;
  if (depth) *log += (long)halve(depth * 8, depth - 1);
}

static float halve(float x, short depth) {
  long log = depth;
  record(&log, depth);
  return x / 2 + log;
}

volatile int depth = 9;

int main(void) {
  long log = 1;
  record(&log, depth);
  printf("%ld\n", log);
}
