// rusticl 22.3 gets it wrong when an int that was widened to long is compared with a constant.
__kernel void bug(volatile __global long *data) {
  data[0] = 0L < (long)(int)data[2];
  data[1] = 0;
}
