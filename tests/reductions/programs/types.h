/* The types of kernels.c. */
#ifndef TYPES_H
#define TYPES_H

struct best {
  float value;
  int where;
};
/* It has padding, and members of three sizes. */
struct mixed {
  double value;
  int where;
  char tag;
};
struct moments {
  double count, mean, squares;
};
struct box {
  float low[3], high[3];
};
/* Too large for a work-group's memory. */
struct top {
  int largest[40];
};

#endif
