kernel void tick(global const int *old, global int *next) { next[get_global_id(0)] = old[get_global_id(0)] + 1; }
