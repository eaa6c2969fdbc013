// The lanes keep each member of a reduction's struct in a vector of its own, whatever the members' sizes.
// RUN: oclcc --emit=llvm -DVALUE=float %s
// RUN: oclcc --emit=llvm -DVALUE=double %s
// CONTROL: oclcc --emit=llvm -DVALUE=float -fno-vectorize %s
// NOWHERE: llvm.masked.{{gather|scatter}}
#include <oclkit/kernel.h>

struct best {
  VALUE value;
  int where;
};
static const struct best none = {1e30f, -1};
static void better(struct best *into, const struct best *from) {
  if (from->value < into->value || (from->value == into->value && from->where < into->where)) *into = *from;
}

// CHECK-DAG: phi <{{[0-9]+}} x {{float|double}}>
// CHECK-DAG: phi <{{[0-9]+}} x i32>
OCL_KERNEL void search(ocl_index i, const VALUE *x, OCL_REDUCE(better, none) struct best *best) {
  better(best, &(struct best){x[i], (int)i});
}
