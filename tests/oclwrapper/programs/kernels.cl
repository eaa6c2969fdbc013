#ifndef NTH
#define NTH -1
#endif
#ifndef EXTRA
#define EXTRA -1
#endif

__kernel void scale(__global const float *x, __global float *y, float a, int b) {
  y[get_global_id(0)] = a * x[get_global_id(0)] + b;
}

__kernel void macros(__global int *out) { out[0] = NTH, out[1] = EXTRA; }

// Each work-item's own position, and the work-group's shape.
__kernel void where(__global int *out) {
  size_t x = get_global_id(0), y = get_global_id(1), z = get_global_id(2);
  out[x + get_global_size(0) * (y + get_global_size(1) * z)] =
      x + 10 * y + 100 * z + 1000 * get_local_size(0) + 10000 * get_local_size(1) + 100000 * get_local_size(2);
}

// NVIDIA's driver describes no kernel of a program that has one like this.
#if EXTRA == 3
__kernel void nothing() {}
#endif

__kernel void many(__global long *out, char a, uchar b, short c, ushort d, int e, uint f, long g, ulong h, float i,
                   int2 j, __local int *scratch, int k, int l, int m) {
  scratch[0] = m;
  out[0] = a + b + c + d + e + f + g + h + (long)i + j.x * j.y + k + l + scratch[0];
}

__kernel void copy_bytes(__global const uchar *x, __global uchar *y) { y[get_global_id(0)] = x[get_global_id(0)]; }
