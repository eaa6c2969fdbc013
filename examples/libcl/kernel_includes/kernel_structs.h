/* Types that the host and the kernels share. */
#ifndef KERNEL_STRUCTS_H
#define KERNEL_STRUCTS_H

typedef struct s_test {
  int val1;
  int val2;
} t_test;

#endif
