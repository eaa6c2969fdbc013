int shifted(int value);

__kernel void shift(__global int *values) { values[get_global_id(0)] = shifted(values[get_global_id(0)]); }
