// rusticl 22.3 on llvmpipe leaves a loop after 65,535 iterations, without a word.
__kernel void bug(volatile __global long *data) {
  for (int i = 0; i < 100000; i++) data[0]++;
  data[1] = 100000;
}
