/* One cell at a time: the ISPC peer is the one that gathers. */
#include "../support.h"

#include "tetrahedron.h"

void mesh_gather_loop(ptrdiff_t cells, void *const *arguments) {
  const int(*nodes)[4] = arguments[0];
  const double *position = arguments[1], *field = arguments[2];
  Triple *gradient = arguments[3];
#pragma omp parallel for
  for (ptrdiff_t i = 0; i < cells; i++)
    gradient[i] = gradient_of(position, field, nodes[i][0], nodes[i][1], nodes[i][2], nodes[i][3]);
}
