// With three buffers, since that is all that Libcl passes.
__kernel void tick(__global int *counter, __global int *second, __global int *third) { ++*counter; }
