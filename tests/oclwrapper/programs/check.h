/* These programs are built as old programs are, in C and in C++11, so they use no test framework. */
#include <stdio.h>
#include <stdlib.h>

#define CHECK(condition)                                                                                               \
  ((condition) ? (void)0 : (fprintf(stderr, "%s:%d: failed: %s\n", __FILE__, __LINE__, #condition), exit(2)))
