int look_up(int i);

__kernel void from_opencl(__global int *out) { *out = look_up(1); }
