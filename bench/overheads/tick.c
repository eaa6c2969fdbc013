/* As near to an empty kernel as a time step can be, and still show that each launch ran. */
#include <oclkit/kernel.h>

OCL_KERNEL void tick(ocl_index i, const int *old, int *next) { next[i] = old[i] + 1; }
