__kernel void reverse(__global float *x, __local float *tile, float4 shift) {
  const size_t i = get_local_id(0);
  tile[i] = x[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  x[get_global_id(0)] = tile[get_local_size(0) - 1 - i] + shift.w;
}
