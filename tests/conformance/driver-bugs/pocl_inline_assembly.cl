// PoCL 5.0 aborts on any inline assembly. 3.1, 6.0 and 7.1 do not.
__kernel void bug(__global long *data) {
  __asm__ volatile("nop");
  data[0] = data[1] = 1;
}
