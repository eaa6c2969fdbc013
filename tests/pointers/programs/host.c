#include "data.h"
#include "kernels.h"
#include "state.h"

#include <stdio.h>

typedef OCLKIT_BUFFER(double *) table_buffer;

int main(void) {
  const int starts[] = {0, 1, 3}, columns[] = {1, 0, 1};
  double values[] = {2, 3, 4}, xs[] = {10, 100}, ys[2];
  oclkit_device *device;
  oclkit_int_buffer start, column;
  oclkit_double_buffer value, x, y;
  oclkit_check(oclkit_open(&device, NULL));
  oclkit_check(oclkit_create(&start, device, 3, starts));
  oclkit_check(oclkit_create(&column, device, 3, columns));
  oclkit_check(oclkit_create(&value, device, 3, values));
  oclkit_check(oclkit_create(&x, device, 2, xs));
  oclkit_check(oclkit_create(&y, device, 2, NULL));
  struct Matrix a = {2, oclkit_address(start), oclkit_address(column), oclkit_address(value)};
  oclkit_check(kernels_multiply(device, 2, a, x, y));

  double *rows[] = {oclkit_address(y), oclkit_address(y) + 1};
  table_buffer table;
  oclkit_check(oclkit_create(&table, device, 2, rows));
  oclkit_check(kernels_scale_rows(device, {1, 2}, 2.0, table));

  const double *weights = NULL;
  oclkit_check(state_set_weights(device, oclkit_address(value)));
  oclkit_check(state_weigh(device, 2, y));
  oclkit_check(state_get_weights(device, &weights));
  oclkit_check(oclkit_read(y, ys, 2));
  printf("%g %g %d\n", ys[0], ys[1], weights == a.value);

  a.value = values;
  if (kernels_multiply(device, 2, a, x, y) != OCLKIT_OK) puts(oclkit_message());
  rows[1] = ys;
  if (oclkit_create(&table, device, 2, rows) != OCLKIT_OK) puts(oclkit_message());
  return oclkit_close(device);
}
