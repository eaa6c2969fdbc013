// PoCL 6.0 aborts when it makes the loop over a work-group, which run.c's single work-item does not need unless
// POCL_WORK_GROUP_SPECIALIZATION=0 is set.
__kernel void bug(__global long *data) {
  __asm__ volatile("nop" : : "r"(data[2]), "r"(data[3]));
  data[0] = data[1] = 1;
}
