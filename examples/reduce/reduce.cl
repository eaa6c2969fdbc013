// Each work-group adds up its share of the values in local memory. Its size must be a power of two.
kernel void group_sums(global const uint *values, int count, local ulong *partial, global ulong *sums) {
  const size_t self = get_local_id(0);

  ulong sum = 0;
  for (size_t i = get_global_id(0); i < count; i += get_global_size(0)) sum += values[i];
  partial[self] = sum;

  for (size_t stride = get_local_size(0) / 2; stride > 0; stride /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (self < stride) partial[self] += partial[self + stride];
  }
  if (self == 0) sums[get_group_id(0)] = partial[0];
}
