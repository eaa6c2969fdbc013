// Oclgrind 21.10 converts through double, and so rounds twice.
__kernel void bug(volatile __global long *data) {
  data[0] = as_uint((float)(data[2] + 0x4000004000000001));
  data[1] = as_uint(0x1.000002p62f);
}
