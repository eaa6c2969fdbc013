// Kernels whose accesses to y follow from the range and the arguments.
typedef struct {
  int first, second;
} pair;

inline int cell(int nx) { return get_global_id(1) * nx + get_global_id(0); }

__kernel void cl_plain(__global int *y) { y[get_global_id(0)] = 1; }
__kernel void cl_rows(pair size, __global int *y) {
  if (get_global_id(1) < size.second) y[cell(size.first + 1)] = 1;
}
__kernel void cl_vectors(__global int4 *y) { y[get_global_size(0) - 1 - get_global_id(0)] = 1; }
__kernel void cl_groups(__global int *y) {
  barrier(CLK_GLOBAL_MEM_FENCE);
  if (get_local_id(0) == 0) y[get_group_id(0)] = 1;
}
__kernel void cl_clamped(int n, __global int *y) { y[min((int)get_global_id(0), n - 1)] = 1; }
