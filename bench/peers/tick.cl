kernel void tick(global int *counters) { counters[get_global_id(0)]++; }
