#include "../panels.h"

void distances_loop(ptrdiff_t n, void *const *arguments) {
  const int features = SCALAR(int, 1);
#pragma omp parallel for collapse(2) schedule(dynamic)
  for (int i = 0; i < n; i += task_rows)
    for (int j = 0; j < n; j += panel_width) panel_task(1, n, features, arguments[2], arguments[3], arguments[4], i, j);
}
