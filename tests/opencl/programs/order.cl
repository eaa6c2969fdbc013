// Each work-item reads what it has just stored, since `from` and `to` are one buffer.
void pair(global int *from, global int *to, size_t i) {
  to[2 * i] = -1;
  to[2 * i + 1] = from[2 * i];
}

kernel void by_global_id(global int *from, global int *to) { pair(from, to, get_global_id(0)); }

kernel void by_local_id(global int *from, global int *to) {
  pair(from, to, get_group_id(0) * get_local_size(0) + get_local_id(0));
}

kernel void after_barrier(global int *from, global int *to) {
  const size_t i = get_local_id(0), start = 2 * get_group_id(0) * get_local_size(0);
  barrier(CLK_GLOBAL_MEM_FENCE);
  pair(from + start, to + start, i);
}

kernel void by_row_of_two(global int *from, global int *to) {
  const int i = get_global_id(0), width = 2;
  ((global int(*)[2])to)[i][0] = -1;
  to[i * width + 1] = from[i + i];
}

// This one needs no order, which must not cost the others theirs.
kernel void by_global_ix(global int *to) { to[get_global_id(0)] = 0; }

#if __OPENCL_C_VERSION__ >= 200
kernel void by_linear_id(global int *from, global int *to) { pair(from, to, get_global_linear_id()); }

kernel void by_local_linear_id(global int *from, global int *to) {
  pair(from, to, get_group_id(0) * get_local_size(0) + get_local_linear_id());
}
#endif
