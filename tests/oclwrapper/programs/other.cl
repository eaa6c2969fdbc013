__kernel void answer(__global int *out) { out[0] = 42; }
