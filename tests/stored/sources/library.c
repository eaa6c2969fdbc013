#include <oclkit/kernel.h>

OCL_EXPORT int offset = 100;

int shifted(int value) { return value + offset; }
