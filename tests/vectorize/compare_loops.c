/* Runs the kernels of random_loops.py at every level that this processor has, and compares the bits with gcc's.
   The range is nx by ny. a, b, c and d have nx * ny * n elements, and `length` has nx * ny, from 0 to n. Each has an
   unmapped page at one end. */
#include "format/abi.h"
#include "kernels.c"
#include "levels.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

extern const struct oclkit_module oclkit_module_kernels;

enum { ROOM = 1 << 20, PAGE = 4096, LENGTH = 0, A, B, C, D, BUFFERS };

#undef T
#define KERNEL(name, T, Size, in_place)                                                                                \
  static void fill_##name(void *buffer, long count) {                                                                  \
    for (long i = 0; i < count; i++)                                                                                   \
      ((T *)buffer)[i] = (T)0.5 == 0 ? (T)(rand() % 3 ? rand() % 7 : rand()) : (T)((rand() % 2000 - 999.5) / 300);     \
  }                                                                                                                    \
  static void run_##name(const long *sizes, void **b) {                                                                \
    for (long second = 0; second < sizes[1]; second++)                                                                 \
      for (long first = 0; first < sizes[0]; first++)                                                                  \
        name(first, second, sizes[0], sizes[1], sizes[2], b[LENGTH], b[A], b[B], b[C], b[D]);                          \
  }                                                                                                                    \
  static int same_##name(const void *p, const void *q, long count) {                                                   \
    for (const T *a = p, *b = q; count-- > 0; a++, b++)                                                                \
      if (memcmp(a, b, sizeof *a) != 0 && (*a == *a || *b == *b)) return 0;                                            \
    return 1;                                                                                                          \
  }
#include "names.h"
#undef KERNEL
#define KERNEL(name, T, Size, in_place) {#name, sizeof(T), in_place, fill_##name, run_##name, same_##name},
static const struct Kernel {
  const char *name;
  size_t size;
  int in_place;
  void (*fill)(void *buffer, long count);
  void (*run)(const long *sizes, void **buffers);
  int (*same)(const void *a, const void *b, long count); /* any NaN is like another */
} kernels[] = {
#include "names.h"
};

static char *rooms[BUFFERS];

static void fail(struct oclkit_native_thread *thread, uint32_t fault, int32_t status, const char *message) {
  (void)thread;
  printf("fault %u, status %d: %s\n", fault, status, message ? message : "");
  exit(1);
}

/* `way` 0 has the buffers after their unmapped pages and 1 before; 2 is like 1, with no room on the stack for a panel;
   3 has `a` and `c` in one buffer. */
static int compare(size_t slot, int levels, const long *sizes, int way) {
  static char before[2][ROOM], expected[2][ROOM];
  const struct Kernel *kernel = &kernels[slot];
  const long indices = sizes[0] * sizes[1], count = indices * sizes[2], bytes = count * kernel->size;
  void *b[BUFFERS];
  srand(count);
  for (int i = 0; i < BUFFERS; i++) {
    b[i] = rooms[i] + (way == 0 ? 0 : ROOM - (i == LENGTH ? indices * (long)sizeof(int) : bytes));
    if (i != LENGTH) kernel->fill(b[i], count);
  }
  for (long i = 0; i < indices; i++) ((int *)b[LENGTH])[i] = i / 40 % 2 ? sizes[2] : rand() % (sizes[2] + 1);
  if (way == 3) b[A] = b[C];
  for (int i = 0; i < 2; i++) memcpy(before[i], b[C + i], bytes);
  kernel->run(sizes, b);
  for (int i = 0; i < 2; i++) memcpy(expected[i], b[C + i], bytes);

  for (int level = 0; level < levels; level++) {
    for (int i = 0; i < 2; i++) memcpy(b[C + i], before[i], bytes);
    /* The first bytes of a long are the int of that value. */
    void *arguments[] = {(void *)sizes, (void *)(sizes + 1), (void *)(sizes + 2), b[LENGTH], b[A], b[B], b[C], b[D]};
    struct oclkit_native_thread thread = {fail, way == 2 ? (uintptr_t)&thread - ROOM / 2 : 0};
    /* Two chunks, so that one starts in the middle. */
    const long cut = way == 0 ? 0 : sizes[0] / 5;
    for (int half = cut == 0; half < 2; half++) {
      const struct oclkit_native_chunk chunk = {
          {half ? cut : 0, 0, 0}, {half ? sizes[0] : cut, sizes[1], 1}, arguments, NULL, &thread, way != 3};
      oclkit_module_kernels.kernels[slot].run[level](&chunk);
    }
    for (int i = 0; i < 2; i++)
      if (!kernel->same(expected[i], b[C + i], count))
        return printf("%s differs in %c: level %d, %ld by %ld by %ld, way %d\n", kernel->name, "cd"[i], level, sizes[0],
                      sizes[1], sizes[2], way);
  }
  return 0;
}

int main(void) {
  for (int b = 0; b < BUFFERS; b++) {
    rooms[b] = (char *)mmap(NULL, ROOM + 2 * PAGE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) + PAGE;
    if (mprotect(rooms[b], ROOM, PROT_READ | PROT_WRITE)) return perror("mprotect"), 1;
  }
  const int levels = count_levels();
  static const long sizes[][3] = {{3, 2, 5}, {16, 16, 16}, {35, 2, 77}, {70, 37, 19}, {19, 170, 3}, {330, 3, 2}};
  int failures = 0;
  setbuf(stdout, NULL);
  for (size_t slot = 0; slot < sizeof kernels / sizeof *kernels; slot++) {
    int wrong = 0;
    fprintf(stderr, "%s\n", kernels[slot].name);
    for (size_t s = 0; s < sizeof sizes / sizeof *sizes; s++)
      for (int way = 0; way < 3 + kernels[slot].in_place; way++) wrong = wrong || compare(slot, levels, sizes[s], way);
    failures += wrong;
  }
  printf("%d levels, %d wrong\n", levels, failures);
  return failures != 0;
}
