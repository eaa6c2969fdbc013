#include "panels.h"

void matmul_loop(ptrdiff_t n, void *const *arguments) {
#pragma omp parallel for collapse(2) schedule(dynamic)
  for (int i = 0; i < n; i += task_rows)
    for (int j = 0; j < n; j += panel_width) panel_task(0, n, n, arguments[1], arguments[2], arguments[3], i, j);
}
