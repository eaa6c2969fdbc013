/* With mixed.cc, mixed.f90 and mixed.cl: pointers that pass from one language to another. */
#include "data.h"

#include <oclkit/kernel.h>

int last_in_cxx(struct Span span);
int first_in_fortran(const struct Span *span);

OCL_EXPORT const int *table;
int look_up(int i) { return table[i]; }
struct Tree left_in_c(struct Tree tree) { return (struct Tree){tree.root->child[0]}; }

OCL_KERNEL void from_c(struct Span span, int *out) { *out = last_in_cxx(span) + first_in_fortran(&span); }
