/* Each loop as an entry that takes the struct, and as one that takes its members. */
#include "loops.h"

#include <oclkit/kernel.h>

OCL_KERNEL void sparse(ocl_index row, struct Sparse a) { sparse_row(row, a); }
OCL_KERNEL void sparse_separate(ocl_index row, const int *start, const int *column, const double *value,
                                const double *x, double *y) {
  sparse_row(row, (struct Sparse){start, column, value, x, y});
}

OCL_KERNEL void flux(ocl_index i, struct Fields f) { flux_cell(i, f); }
OCL_KERNEL void flux_separate(ocl_index i, const double *density, const double *velocity, double *flux) {
  flux_cell(i, (struct Fields){density, velocity, flux});
}

OCL_KERNEL void lookup(ocl_index i, struct Tables t) { lookup_neutron(i, t); }
OCL_KERNEL void lookup_separate(ocl_index i, const int *nuclide, const double *density, const double *energy,
                                const double *cross_section, double *total) {
  lookup_neutron(i, (struct Tables){nuclide, density, energy, cross_section, total});
}
