#include "vec.h"

vec vec_difference(vec a, vec b) { return (vec){a.x - b.x, a.y - b.y, a.z - b.z}; }

vec vec_step(vec a, float scale, vec b) { return (vec){a.x + scale * b.x, a.y + scale * b.y, a.z + scale * b.z}; }

float vec_dot(vec a, vec b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
