// A lane for each cell. The cells' nodes are loaded, and the gradients stored, as whole vectors.
#include "../support.isph"

#include "tetrahedron.h"

PEER(mesh_gather) {
  ARRAY(int, nodes, 0);
  ARRAY(double, position, 1);
  ARRAY(double, field, 2);
  ARRAY(double, gradient, 3);
  SHARE(size, programCount);
  uniform int first = begin;
  for (; first + programCount <= end; first += programCount) {
    int apex, a, b, c;
    aos_to_soa4(nodes + 4 * first, &apex, &a, &b, &c);
    const Triple result = gradient_of(position, field, apex, a, b, c);
    soa_to_aos3(result.x, result.y, result.z, gradient + 3 * first);
  }
  foreach (i = first ... end) {
    const Triple result = gradient_of(position, field, nodes[4 * i], nodes[4 * i + 1], nodes[4 * i + 2], nodes[4 * i + 3]);
    gradient[3 * i] = result.x;
    gradient[3 * i + 1] = result.y;
    gradient[3 * i + 2] = result.z;
  }
}
