#ifndef VEC_H
#define VEC_H

typedef struct vec {
  float x, y, z;
} vec;

vec vec_difference(vec a, vec b);
/* a + scale * b */
vec vec_step(vec a, float scale, vec b);
float vec_dot(vec a, vec b);

#endif
