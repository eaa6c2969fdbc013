/* What the C stubs add: braces with more than three counts, and a pointer to an array of the launch's length. */
#include "kernels.h"
#include "types.h"

#include <stdio.h>
#include <stdlib.h>

int main(void) {
  oclkit_device *device;
  oclkit_float_buffer x;
  int64_t *bins = calloc(2, sizeof *bins), few[2] = {0}, total = 0;
  struct best best = {9, -1};
  struct mixed worst = {0, -1, 0};
  oclkit_check(oclkit_open(&device, NULL));
  oclkit_check(oclkit_create(&x, device, 3, ((float[]){3, 1, 2})));
  oclkit_check(kernels_four(device, oclkit_between(oclkit_counts(0, 0, 0, 1), oclkit_counts(2, 2, 2, 3)), &total));
  oclkit_check(kernels_five(device, {2, 1, 1, 1, 2}, 2, bins));
  oclkit_check(kernels_search(device, 3, x, &best, &worst));
  printf("%ld %ld %ld %d %d\n", (long)total, (long)bins[0], (long)bins[1], best.where, worst.where);
  if (kernels_five(device, {2, 1, 1, 1, 2}, 3, few) != OCLKIT_OK) puts(oclkit_message());
  free(bins);
  return oclkit_close(device);
}
