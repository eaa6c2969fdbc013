#pragma OPENCL EXTENSION cl_khr_fp64 : enable

// Leaves the work-group's sum in sums[0].
static void add_up(double sum, local double *sums) {
  int item = get_local_id(0);
  sums[item] = sum;
  for (int step = get_local_size(0) / 2; step > 0; step /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item < step) sums[item] += sums[item + step];
  }
}

kernel void dot_peer(global const double *restrict x, global const double *restrict y, global double *total, int n,
                     global double *restrict partials) {
#ifdef ON_CPU
  // A group is one work-item, with a contiguous share. The size is a multiple of four.
  int first = n / 4 * get_group_id(0) / get_num_groups(0), end = n / 4 * (get_group_id(0) + 1) / get_num_groups(0);
  double4 sum = 0;
  for (int i = first; i < end; i++) sum += ((global const double4 *)x)[i] * ((global const double4 *)y)[i];
  partials[get_group_id(0)] = sum.x + sum.y + sum.z + sum.w;
#else
  local double sums[1024];
  double sum = 0;
  int stride = get_global_size(0);
  for (int i = get_global_id(0); i < n; i += stride) sum += x[i] * y[i];
  add_up(sum, sums);
  if (get_local_id(0) == 0) partials[get_group_id(0)] = sums[0];
#endif
}

kernel void dot_second_stage(int count, global const double *restrict partials, global double *restrict total) {
  local double sums[256];
  double sum = 0;
  for (int i = get_local_id(0); i < count; i += 256) sum += partials[i];
  add_up(sum, sums);
  if (get_local_id(0) == 0) *total += sums[0];
}
