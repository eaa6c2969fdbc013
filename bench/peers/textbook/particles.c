/* One particle at a time, with its three components in one short vector. */
#include "support.h"

void particles_loop(ptrdiff_t n, void *const *arguments) {
  typedef float Four __attribute__((vector_size(16)));
  typedef int Picks __attribute__((vector_size(16)));
  const float dt = SCALAR(float, 0), stiffness = SCALAR(float, 1);
  Four *halves = arguments[2];
#pragma omp parallel for
  for (ptrdiff_t i = 0; i < n; i++) {
    const Four front = halves[2 * i], back = halves[2 * i + 1];
    const float kick = dt * stiffness * back[3] / back[2];
    const Four velocity = __builtin_shuffle(front, back, (Picks){3, 4, 5, 6}) - kick * front;
    halves[2 * i] = __builtin_shuffle(front + dt * velocity, velocity, (Picks){0, 1, 2, 4});
    halves[2 * i + 1] = __builtin_shuffle(velocity, back, (Picks){1, 2, 6, 7});
  }
}
