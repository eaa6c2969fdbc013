// rusticl 22.3 ignores the alignment of constant data.
__constant int table[] __attribute__((aligned(4096))) = {1, 2};

__kernel void bug(volatile __global long *data) {
  data[2] = (ulong)(table + data[3]);
  data[0] = data[2] % 4096;
  data[1] = 0;
}
