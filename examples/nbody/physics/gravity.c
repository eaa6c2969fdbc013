#include "gravity.h"

#include <math.h>

/* Added to each squared distance: close pairs stay finite, and a body does not pull on itself. */
static const float softening = 1e-3f;

vec gravity_at(vec point, const body *bodies, int count) {
  vec sum = {0, 0, 0};
  for (int j = 0; j < count; ++j) {
    const vec towards = vec_difference(bodies[j].position, point);
    const float squared = vec_dot(towards, towards) + softening;
    sum = vec_step(sum, bodies[j].mass / (squared * sqrtf(squared)), towards);
  }
  return sum;
}
