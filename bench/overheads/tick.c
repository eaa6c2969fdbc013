/* As near to an empty kernel as one can be, and still show that each launch ran. */
#include <oclkit/kernel.h>

OCL_KERNEL void tick(ocl_index i, int *counters) { counters[i]++; }
