/* Runs every level of a module's kernels that this processor has, and compares the bits with gcc's build of them. */
#include "format/abi.h"
#include "kernel.h"
#include "levels.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

typedef void Kernel(PARAMETERS);
extern const struct oclkit_module oclkit_module_kernels;

#define KERNEL(name) Kernel name;
#include "names.h"
#undef KERNEL
#define KERNEL(name) {#name, name},
static const struct {
  const char *name;
  Kernel *reference;
} kernels[] = {
#include "names.h"
};

enum { ROWS = 2, ROOM = 1 << 14, PAGE = 4096, INPUTS = 6, BUFFERS = 11 };
static const size_t sizes[BUFFERS] = {4, 4, 8, 1, 2, sizeof(Point), 4, 8, 1, sizeof(Point), 4};
static const char *const names[BUFFERS] = {[INPUTS] = "words", "longs", "flags", "moved", "counters"};
static char *rooms[BUFFERS];

typedef struct {
  uint64_t sum;
  double peak;
  int least;
  uint32_t bins[8], padding;
} Totals;

static Totals fill(void **buffers, int count, int at_end) {
  srand(count);
  for (int b = 0; b < BUFFERS; b++) {
    buffers[b] = rooms[b] + (at_end ? ROOM - count * sizes[b] : 0);
    for (size_t i = 0; i < count * sizes[b]; i++) ((char *)buffers[b])[i] = rand();
  }
  for (int i = 0; i < count; i++) {
    /* Runs of small numbers make whole gangs agree now and then. */
    ((int *)buffers[0])[i] = i / 40 % 3 == 1 ? i / 40 : rand() % 41 - 20;
    ((float *)buffers[1])[i] = (rand() % 2001 - 1000) / 300.0f;
    ((double *)buffers[2])[i] = (rand() % 2001 - 1000) / 70.0;
    ((Point *)buffers[5])[i] = (Point){rand() % 99 / 7.0f, i, -rand() % 5};
  }
  return (Totals){.sum = 5, .peak = -1e9, .least = 1000};
}

static void fail(struct oclkit_native_thread *thread, uint32_t fault, int32_t status, const char *message) {
  (void)thread;
  printf("fault %u, status %d: %s\n", fault, status, message ? message : "");
  exit(1);
}

static int compare(size_t slot, int level, int x0, int n, int at_end) {
  static char expected[BUFFERS][ROOM];
  int count = n * ROWS;
  Point origin = {1.5f, -2, 3};
  void *b[BUFFERS];
  Totals right = fill(b, count, at_end);
  for (ocl_index y = 0; y < ROWS; y++)
    for (ocl_index x = x0; x < (ocl_index)x0 + n; x++)
      kernels[slot].reference(x, y, x0, n, count, origin, b[0], b[1], b[2], b[3], b[4], b[5], b[6], b[6], b[7], b[8],
                              b[9], b[10], &right.sum, &right.least, &right.peak, right.bins);
  for (int i = INPUTS; i < BUFFERS; i++) memcpy(expected[i], b[i], count * sizes[i]);

  Totals totals = fill(b, count, at_end);
  void *arguments[] = {&x0,  &n,   &count, &origin, b[0], b[1],  b[2],        b[3],          b[4],         b[5],
                       b[6], b[6], b[7],   b[8],    b[9], b[10], &totals.sum, &totals.least, &totals.peak, totals.bins};
  _Alignas(16) char partial[256];
  struct oclkit_native_thread thread = {fail, 0};
  const struct oclkit_native_chunk chunk = {{x0, 0, 0}, {(int64_t)x0 + n, ROWS, 1}, arguments, partial, &thread, 0};
  oclkit_module_kernels.kernels[slot].run[level](&chunk);
  oclkit_module_kernels.kernels[slot].finish(arguments, partial, 1, NULL);

  const char *wrong = memcmp(&totals, &right, sizeof right) ? "a reduction" : NULL;
  for (int i = INPUTS; i < BUFFERS; i++)
    if (memcmp(expected[i], b[i], count * sizes[i])) wrong = names[i];
  if (wrong) printf("%s differs in %s: level %d, %d indices from %d\n", kernels[slot].name, wrong, level, n, x0);
  return wrong != NULL;
}

int main(void) {
  for (int b = 0; b < BUFFERS; b++) {
    rooms[b] = (char *)mmap(NULL, ROOM + 2 * PAGE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) + PAGE;
    if (mprotect(rooms[b], ROOM, PROT_READ | PROT_WRITE)) return perror("mprotect"), 1;
  }
  const int levels = count_levels();
  static const int rows[][2] = {{0, 1}, {0, 3}, {0, 32}, {0, 199}, {-21, 77}, {5, 15}, {INT32_MAX - 20, 50}};
  int failures = 0;
  setbuf(stdout, NULL);
  for (size_t slot = 0; slot < sizeof kernels / sizeof *kernels; slot++) {
    int wrong = 0;
    fprintf(stderr, "%s\n", kernels[slot].name);
    for (int level = 0; level < levels; level++)
      for (size_t r = 0; r < sizeof rows / sizeof *rows; r++)
        for (int at_end = 0; at_end < 2; at_end++)
          wrong = wrong || compare(slot, level, rows[r][0], rows[r][1], at_end);
    failures += wrong;
  }
  printf("%d levels, %d wrong\n", levels, failures);
  return failures != 0;
}
