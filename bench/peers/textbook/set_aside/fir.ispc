// Eight vectors of sums stay in registers, and share each tap.
#include "../support.isph"

PEER(fir) {
  const uniform int taps = SCALAR(int, 0), block = 8 * programCount;
  ARRAY(float, h, 1);
  ARRAY(float, x, 2);
  ARRAY(float, y, 3);
  SHARE(size, block);
  uniform int first = begin;
  for (; first + block <= end; first += block) {
    float<8> sum = 0;
    for (uniform int k = 0; k < taps; k++) {
      const float tap = h[k];
      sum += tap * *((varying float<8> *uniform)(x + first + taps - 1 - k));
    }
    *((varying float<8> *uniform)(y + first)) = sum;
  }
  foreach (i = first ... end) {
    float sum = 0;
    for (uniform int k = 0; k < taps; k++) sum += h[k] * x[i + taps - 1 - k];
    y[i] = sum;
  }
}
