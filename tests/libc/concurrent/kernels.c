#include <errno.h>
#include <oclkit/kernel.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { INDICES = 8192 };

static int *blocks[INDICES];

static int length_of(long i) { return 1 + (i % 97 ? i % 40 : 700); }

OCL_KERNEL void allocate(ocl_index i, int round) {
  int *scratch = calloc(length_of(i + round), sizeof(int));
  blocks[i] = malloc(length_of(i) * sizeof(int));
  for (int j = 0; j < length_of(i); j++) blocks[i][j] = i * round + j + scratch[j % length_of(i + round)];
  free(scratch);
}

/* Reads and frees a block that another index made in an earlier launch. */
OCL_KERNEL void release(ocl_index i, long *sums) {
  long owner = INDICES - 1 - i;
  for (int j = 0; j < length_of(owner); j++) sums[i] += blocks[owner][j];
  memset(blocks[owner], 0xff, length_of(owner) * sizeof(int));
  free(blocks[owner]);
}

OCL_KERNEL void speak(ocl_index i) {
  char word[16];
  snprintf(word, sizeof word, "<%lx>", i);
  errno = 0;
  long value = strtol(i % 2 ? "99999999999999999999" : "5", NULL, 10);
  if (i % 3)
    printf("%ld %s %ld %d\n", i, word, value, errno);
  else if (printf("counted %ld %10s\n", i, word) % 2)
    puts(word);
}
