/* What only the native image does: the host's own functions, and the host's heap. */
#define _GNU_SOURCE
#include <oclkit/kernel.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

OCL_KERNEL void dates(ocl_index i, long *out) {
  time_t when = i * 1000003;
  int point, negative;
  const struct tm *parts = gmtime(&when);
  const char *text = asctime(parts), *digits = ecvt(i * 1.5, 9, &point, &negative);
  out[i] = parts->tm_yday;
  for (int k = 0; k < 240; k++) out[i] = out[i] * 31 % 1000003 + text[k % 24] + digits[k % 9];
  out[i] += ctime(&when)[9] + fcvt(i * 1e9, 3, &point, &negative)[1];
}

enum { KINDS = 8, BLOCKS = 4000 };
static char *blocks[BLOCKS];
static void *(*volatile take)(size_t) = malloc;
static void (*volatile give_back)(void *) = free;

OCL_KERNEL void hold(ocl_index i, int size) {
  char **block = &blocks[i], text[size + 1];
  memset(text, 'a', size);
  text[size] = 0;
  switch (i % KINDS) {
  case 0: *block = malloc(size); break;
  case 1: *block = calloc(size, 1); break;
  case 2: *block = realloc(malloc(1), size); break;
  case 3: *block = aligned_alloc(64, size); break;
  case 4: *block = strdup(text); break;
  case 5: (void)!posix_memalign((void **)block, 64, size); break;
  case 6: (void)!asprintf(block, "%s", text); break;
  default: *block = take(size);
  }
  **block = i;
}

OCL_KERNEL void drop_some(ocl_index i) {
  if (i % 3 == 0) give_back(blocks[i]);
  if (i % 3 == 1 && i % 5 == 0) free(blocks[i]);
}

OCL_KERNEL void peek(int at, int *value) { *value = *blocks[at]; }
