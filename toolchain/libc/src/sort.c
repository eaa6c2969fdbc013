/* Searching and sorting. qsort is stable, like glibc's, so equal elements come out as they do on the host. It merges
   in place, with neither recursion nor a heap, in O(n log n) comparisons and O(n log^2 n) swaps. */
#include "libc.h"
#include <stdlib.h>

typedef struct {
  char *base;
  size_t size;
  int (*compare)(const void *, const void *);
  int (*compare_with)(const void *, const void *, void *);
  void *context;
} Array;

/* Inlining leaves each public function with calls of its own kind of comparison only. */
#define SPECIALISED static inline __attribute__((always_inline))

SPECIALISED bool after(Array array, size_t i, size_t j) {
  const char *a = array.base + i * array.size, *b = array.base + j * array.size;
  return (array.compare_with ? array.compare_with(a, b, array.context) : array.compare(a, b)) > 0;
}

static NOINLINE void swap_bytes(char *a, char *b, size_t size) {
  typedef uint32_t __attribute__((may_alias)) Word;
  if (((uintptr_t)a | (uintptr_t)b | size) % sizeof(Word) == 0) {
    for (size_t i = 0; i < size / sizeof(Word); i++) {
      Word held = ((Word *)a)[i];
      ((Word *)a)[i] = ((Word *)b)[i];
      ((Word *)b)[i] = held;
    }
    return;
  }
  for (size_t i = 0; i < size; i++) {
    char held = a[i];
    a[i] = b[i];
    b[i] = held;
  }
}

/* Exchanges the `left` bytes before `middle` with the `right` bytes after it. */
static void rotate(char *middle, size_t left, size_t right) {
  while (left && right) {
    size_t step = left < right ? left : right;
    swap_bytes(middle - left, middle + right - step, step);
    if (left < right)
      right -= step;
    else
      left -= step;
  }
}

typedef struct {
  size_t begin, middle, end;
} Merge;

/* Finds how many elements of each run belong on the other side of the range's centre, and rotates them there. That
   leaves two merges of half the size. */
SPECIALISED void merge(Array array, Merge job) {
  Merge waiting[40];
  int count = 0;
  for (;;) {
    if (job.begin == job.middle || job.middle == job.end || !after(array, job.middle - 1, job.middle)) {
      if (!count) return;
      job = waiting[--count];
      continue;
    }
    size_t centre = job.begin + (job.end - job.begin) / 2, sum = centre + job.middle;
    size_t low = sum > job.end + job.begin ? sum - job.end : job.begin,
           high = centre < job.middle ? centre : job.middle;
    while (low < high) {
      size_t probe = low + (high - low) / 2;
      if (after(array, probe, sum - probe - 1))
        high = probe;
      else
        low = probe + 1;
    }
    rotate(array.base + job.middle * array.size, (job.middle - low) * array.size, (centre - low) * array.size);
    waiting[count++] = (Merge){centre, sum - low, job.end};
    job = (Merge){job.begin, low, centre};
  }
}

SPECIALISED void sort(Array array, size_t count) {
  for (size_t run = 1; run < count; run *= 2)
    for (size_t begin = 0; begin + run < count; begin += 2 * run)
      merge(array, (Merge){begin, begin + run, count - begin < 2 * run ? count : begin + 2 * run});
}

NOINLINE void qsort(void *base, size_t count, size_t size, __compar_fn_t compare) {
  sort((Array){base, size, .compare = compare}, count);
}

NOINLINE void qsort_r(void *base, size_t count, size_t size, int (*compare)(const void *, const void *, void *),
                      void *context) {
  if (compare) sort((Array){base, size, .compare_with = compare, .context = context}, count);
}

void *bsearch(const void *key, const void *base, size_t count, size_t size, __compar_fn_t compare) {
  for (size_t low = 0, high = count; low < high;) {
    size_t probe = (low + high) / 2;
    const char *element = (const char *)base + probe * size;
    int order = compare(key, element);
    if (!order) return (void *)element;
    if (order < 0)
      high = probe;
    else
      low = probe + 1;
  }
  return NULL;
}
