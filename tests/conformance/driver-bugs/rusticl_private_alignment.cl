// rusticl 22.3 ignores the alignment of private arrays.
__kernel void bug(volatile __global long *data) {
  ulong a[3] __attribute__((aligned(16))), b[3] __attribute__((aligned(16)));
  a[data[2]] = b[data[3]] = 0;
  data[4] = (ulong)(a + data[2]);
  data[5] = (ulong)(b + data[3]);
  data[0] = (data[4] | data[5]) % 16 + a[data[2]] + b[data[3]];
  data[1] = 0;
}
