#include "../panels.isph"

PEER(distances) {
  ARRAY(float, a, 2);
  ARRAY(float, b, 3);
  ARRAY(float, result, 4);
  by_panels(true, size, SCALAR(int, 1), a, b, result, thread, threads);
}
