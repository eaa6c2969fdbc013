/* Adds two vectors, and the two members of a struct, on an OpenCL device. usage: cl_test [COUNT] */
#include "libcl.h"

int main(int argc, char **argv) {
  const int count = argc > 1 ? atoi(argv[1]) : 1024;
  t_test test = {.val1 = 4, .val2 = 2};
  t_cl *cl = init_opencl_structs();
  t_elems *elems = init_opencl_elems(count, "./kernels/kernel.cl", "vector_add", "-I ./kernel_includes");
  elems->test = &test;
  for (int i = 0; i < count; ++i) {
    elems->a[i] = i;
    elems->b[i] = count - i;
  }

  int *sums = opencl_calc(cl, elems);
  for (int i = 0; i < count; ++i)
    printf("%d + %d + %d + %d = %d\n", elems->a[i], elems->b[i], test.val1, test.val2, sums[i]);

  free(sums);
  cl_clean_up(cl);
  cl_clean_up_all(cl);
  cl_clean_structs(cl, elems);
  return 0;
}
