#ifndef GRAVITY_H
#define GRAVITY_H

#include "vec.h"

typedef struct body {
  vec position, velocity;
  float mass;
} body;

/* The acceleration that the bodies cause at a point. */
vec gravity_at(vec point, const body *bodies, int count);

#endif
