/* One leapfrog step of charged particles in a harmonic trap, in place. */
#include <oclkit/kernel.h>

typedef struct {
  float x, y, z, vx, vy, vz, mass, charge;
} Particle;

OCL_KERNEL void particles(ocl_index i, float dt, float stiffness, Particle *p) {
  float kick = dt * stiffness * p[i].charge / p[i].mass;
  p[i].vx -= kick * p[i].x;
  p[i].vy -= kick * p[i].y;
  p[i].vz -= kick * p[i].z;
  p[i].x += dt * p[i].vx;
  p[i].y += dt * p[i].vy;
  p[i].z += dt * p[i].vz;
}
