/* The gradient in one tetrahedron with one division, in what C, ISPC and CUDA have in common. Define INLINE and UNIFORM
 * first. */
#pragma once

typedef struct {
  double x, y, z;
} Triple;

INLINE Triple edge_of(const UNIFORM double position[], int from, int to) {
  Triple edge;
  edge.x = position[3 * to] - position[3 * from];
  edge.y = position[3 * to + 1] - position[3 * from + 1];
  edge.z = position[3 * to + 2] - position[3 * from + 2];
  return edge;
}

INLINE Triple cross(Triple a, Triple b) {
  Triple normal;
  normal.x = a.y * b.z - a.z * b.y;
  normal.y = a.z * b.x - a.x * b.z;
  normal.z = a.x * b.y - a.y * b.x;
  return normal;
}

INLINE Triple gradient_of(const UNIFORM double position[], const UNIFORM double field[], int apex, int a, int b,
                          int c) {
  const Triple to_a = edge_of(position, apex, a), to_b = edge_of(position, apex, b), to_c = edge_of(position, apex, c);
  const Triple na = cross(to_b, to_c), nb = cross(to_c, to_a), nc = cross(to_a, to_b);
  const double base = field[apex];
  const double ra = field[a] - base, rb = field[b] - base, rc = field[c] - base;
  const double scale = 1 / (to_a.x * na.x + to_a.y * na.y + to_a.z * na.z);
  Triple gradient;
  gradient.x = (ra * na.x + rb * nb.x + rc * nc.x) * scale;
  gradient.y = (ra * na.y + rb * nb.y + rc * nc.y) * scale;
  gradient.z = (ra * na.z + rb * nb.z + rc * nc.z) * scale;
  return gradient;
}
