/* The gravitational acceleration of each body, by direct summation. */
#include <math.h>
#include <oclkit/kernel.h>

typedef struct {
  float x, y, z, mass;
} Body;

OCL_KERNEL void nbody(ocl_index i, int n, float softening, const Body *bodies, float acceleration[][3]) {
  float ax = 0, ay = 0, az = 0;
  for (int j = 0; j < n; j++) {
    float dx = bodies[j].x - bodies[i].x;
    float dy = bodies[j].y - bodies[i].y;
    float dz = bodies[j].z - bodies[i].z;
    float r2 = dx * dx + dy * dy + dz * dz + softening;
    float pull = bodies[j].mass / (r2 * sqrtf(r2));
    ax += pull * dx;
    ay += pull * dy;
    az += pull * dz;
  }
  acceleration[i][0] = ax;
  acceleration[i][1] = ay;
  acceleration[i][2] = az;
}
