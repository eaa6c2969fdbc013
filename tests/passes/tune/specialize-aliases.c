// There is no specialised copy where a pointer from the state could be an alias of a `restrict` one.
// RUN: oclcc --emit=opencl-c -DPLACE=table %s
// CONTROL: oclcc --emit=opencl-c -DPLACE=pointer %s
#include <oclkit/kernel.h>

int table[4];
int *volatile pointer = table;

// CHECK: restrict
OCL_KERNEL void reads(ocl_index i, int *y) { y[i] = PLACE[i % 4]; }
