// Each work-group counts in bins of its own, and then adds them to the result.
kernel void histogram_peer(global const float *restrict samples, global int *bins, int n, global int *unused) {
#ifdef ON_CPU
  // A group is one work-item, with a contiguous share.
  int own[256] = {0};
  int first = n * get_group_id(0) / get_num_groups(0), end = n * (get_group_id(0) + 1) / get_num_groups(0);
  for (int i = first; i < end; i++) {
    int bin = (int)(samples[i] * 256);
    if (bin >= 0 && bin < 256) own[bin]++;
  }
  for (int bin = 0; bin < 256; bin++) atomic_add(&bins[bin], own[bin]);
#else
  local int own[256];
  int item = get_local_id(0), items = get_local_size(0), stride = get_global_size(0);
  for (int bin = item; bin < 256; bin += items) own[bin] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int i = get_global_id(0); i < n; i += stride) {
    int bin = (int)(samples[i] * 256);
    if (bin >= 0 && bin < 256) atomic_inc(&own[bin]);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int bin = item; bin < 256; bin += items) atomic_add(&bins[bin], own[bin]);
#endif
}
