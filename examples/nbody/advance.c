#include "gravity.h"

#include <oclkit/kernel.h>

/* Indices run at the same time, so each reads the old bodies and writes its own new one. */
OCL_KERNEL void advance(ocl_index i, int count, float dt, const body *before, body *after) {
  body self = before[i];
  self.velocity = vec_step(self.velocity, dt, gravity_at(self.position, before, count));
  self.position = vec_step(self.position, dt, self.velocity);
  after[i] = self;
}
