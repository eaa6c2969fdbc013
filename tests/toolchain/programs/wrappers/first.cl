#include "shared.h"

int plain_total(__global const int *values, int count);
__attribute__((overloadable)) int total(__constant int *values, int count);
__attribute__((overloadable)) int total(__local int *values, int count);
void copy_ints(__local int *to, __global const int *from, int count);
__global const int *largest(__global const int *values, int count);
summary summarise(__local const int *values, int count);
summary improve(summary s, __global summary *old);
float4 blend(float4 a, float4 b, float t);
long narrow(char a, uchar b, short c, ushort d, bool e);
int second_helper(int n);

struct view {
  __global int *data;
  int count;
};
int view_total(struct view v);

__constant int weights[WIDTH] = {1, 10, 100, 1000};

static int own(void) { return 1; }

/* The same words as in the other file, with another meaning. */
static int through_own(void) { return own(); }

__kernel void spaces(__global const int *x, __constant int *c, __local int *tile, __global int *out,
                     __global summary *summaries) {
  const size_t group = get_group_id(0), lane = lane_of_group();
  copy_ints(tile + lane, x + get_global_id(0), 1);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (lane != 0) return;
  out[4 * group] = plain_total(x + WIDTH * group, WIDTH);
  out[4 * group + 1] = total(c, 2) + total(tile, 1);
  out[4 * group + 2] = total(weights, WIDTH);
  out[4 * group + 3] = largest(x, WIDTH * (group + 1)) - x;
  summaries[2 * group + 1] = improve(summarise(tile, WIDTH), &summaries[2 * group]);
}

__kernel void values(__global float4 *v, __global int *x, __global long *out) {
  v[0] = blend(v[0], v[1], 0.25f);
  out[0] = narrow(-1, 255, -300, 65535, true);
  out[1] = view_total((struct view){x + 1, 2});
}

__kernel void across_files(__global int *out) {
  out[0] = through_own();
  out[1] = second_helper(twice(thrice(1)));
  out[2] = weights[1];
}
