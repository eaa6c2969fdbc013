/* The loops of classes.cc in plain C. */
#include <math.h>
#include <oclkit/kernel.h>
typedef struct {
  float c[3];
} Vec;
OCL_KERNEL void forces_c(ocl_index i, int n, const Vec *x, Vec *f) {
  float sx = 0, sy = 0, sz = 0, ox = x[i].c[0], oy = x[i].c[1], oz = x[i].c[2];
  for (int j = 0; j < n; j++) {
    float dx = x[j].c[0] - ox, dy = x[j].c[1] - oy, dz = x[j].c[2] - oz;
    float r2 = 0.0f + dx * dx + dy * dy + dz * dz + 0.01f, s = 1 / (r2 * sqrtf(r2));
    sx += dx * s, sy += dy * s, sz += dz * s;
  }
  f[i].c[0] = sx, f[i].c[1] = sy, f[i].c[2] = sz;
}
OCL_KERNEL void push_c(ocl_index i, float dt, const Vec *v, Vec *x) {
  float a = v[i].c[0] * dt, b = v[i].c[1] * dt, c = v[i].c[2] * dt;
  x[i].c[0] += a, x[i].c[1] += b, x[i].c[2] += c;
}
