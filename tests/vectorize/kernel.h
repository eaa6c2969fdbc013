/* What every kernel that compare.c runs has in common. Index (x, y) owns element i of each output. */
#include <math.h>
#include <oclkit/kernel.h>
#include <stdint.h>
#include <string.h>

typedef struct {
  float x, y, z;
} Point;

/* Each buffer has `count` elements, and an unmapped page at one end. `again` is `words`, passed twice. */
#define PARAMETERS                                                                                                     \
  ocl_index x, ocl_index y, int x0, int n, int count, Point origin, const int *ints, const float *floats,              \
      const double *doubles, const uint8_t *bytes, const short *shorts, const Point *points, uint32_t *words,          \
      uint32_t *again, uint64_t *longs, uint8_t *flags, Point *moved, uint32_t *counters, OCL_SUM uint64_t *sum,       \
      OCL_MIN int *least, OCL_MAX double *peak, OCL_SUM uint32_t bins[8]

/* Which NaN an operation gives is not specified. */
static inline float tidy(float value) { return value == value ? value : 7; }
static inline uint64_t bits_of(double value) {
  uint64_t bits = 7;
  if (value == value) memcpy(&bits, &value, sizeof bits);
  return bits;
}
