#include "data.h"

#include <oclkit/kernel.h>

extern "C" {
int first_in_fortran(const Span *span);
Tree left_in_c(Tree tree);
int last_in_cxx(Span span) { return span.data[span.size - 1]; }
}

OCL_KERNEL void from_cxx(const Span *span, Tree tree, int *out) {
  *out = first_in_fortran(span) + left_in_c(tree).root->key;
}
