// rusticl 22.3 drops the negation in the absolute value of an int that was widened to long.
static long magnitude(long x) { return x < 0 ? -x : x; }

__kernel void bug(volatile __global long *data) {
  data[0] = magnitude((int)(data[2] - 17));
  data[1] = 17;
}
