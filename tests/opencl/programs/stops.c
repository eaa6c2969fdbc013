/* Each function fails for 5. */
#include <assert.h>
#include <stdlib.h>

struct pair {
  int first, second;
};

int checked(int v) {
  assert(v != 5);
  return v;
}

void require(int v) {
  if (v == 5) abort();
}

struct pair paired(int v) {
  if (v == 5) exit(3);
  return (struct pair){v, 100};
}

int descend(int v, int depth) { return depth == 0 ? checked(v) : descend(v, depth - 1) + descend(v, 0) - v; }
