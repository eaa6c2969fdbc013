#include <stdlib.h>
#include <string.h>

struct span {
  int *data;
  int size;
};

static const int primes[] = {2, 3, 5, 7};
static int counters[4] = {10, 20, 30, 40};

int *either(int *a, int *b, int second) { return second ? b : a; }
int *find(int *values, int count, int wanted) {
  for (int i = 0; i < count; ++i)
    if (values[i] == wanted) return values + i;
  return NULL;
}
const int *prime(int n) { return primes + n; }
const int *table(void) { return primes; }
const char *word(int n) { return n ? "yes" : "no"; }
int *counter(int n) { return counters + n; }
int *boxed(int v) { return memcpy(malloc(sizeof v), &v, sizeof v); }
struct span span_of(int *a, int *b, int second) { return (struct span){second ? b : a, 1}; }
void choose(int **chosen, int *a, int *b, int second) { *chosen = second ? b : a; }
void advance(struct span *span) { ++span->data, --span->size; }
