#include "panels.isph"

PEER(matmul) {
  ARRAY(float, a, 1);
  ARRAY(float, b, 2);
  ARRAY(float, c, 3);
  by_panels(false, size, size, a, b, c, thread, threads);
}
