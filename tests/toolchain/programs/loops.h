/* What loops.c shares with the host. */
#include <oclkit/kernel.h>
#include <stdbool.h>

#define EACH_TYPE(X)                                                                                                   \
  X(signed char, i8)                                                                                                   \
  X(unsigned char, u8)                                                                                                 \
  X(short, i16)                                                                                                        \
  X(unsigned short, u16)                                                                                               \
  X(int, i32) X(unsigned, u32) X(long, i64) X(unsigned long long, u64) X(float, f32) X(double, f64)
#define REDUCTIONS(type, name) , OCL_SUM type *name##_sum, OCL_MIN type *name##_min, OCL_MAX type *name##_max

typedef struct {
  char tag;
  double weight;
  short shifts[3];
  struct {
    float x, y;
  } origin;
  unsigned flag : 1, level : 5;
} settings;

typedef struct {
  float x, y, z;
} triple;

enum direction { WEST = -1, EAST = 1 };

extern double dx;
extern settings current;
extern int table[2][3];
