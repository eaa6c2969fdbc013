/* Three loops over a struct of pointers, for C, CUDA and the host alike. */
#pragma once

#ifndef LOOP
#define LOOP static inline
#endif

struct Sparse {
  const int *start, *column;
  const double *value, *x;
  double *y;
};

LOOP void sparse_row(long row, struct Sparse a) {
  double sum = 0;
  for (int k = a.start[row]; k < a.start[row + 1]; k++) sum += a.value[k] * a.x[a.column[k]];
  a.y[row] = sum;
}

struct Fields {
  const double *density, *velocity;
  double *flux;
};

LOOP void flux_cell(long i, struct Fields f) { f.flux[i] = f.density[i] * f.velocity[i]; }

enum { MATERIALS = 8, INGREDIENTS = 16, POINTS = 1 << 14 };

/* Each nuclide has POINTS energies in order, and a cross section for each. */
struct Tables {
  const int *nuclide;
  const double *density, *energy, *cross_section;
  double *total;
};

LOOP void lookup_neutron(long i, struct Tables t) {
  const unsigned random = (unsigned)i * 2654435761U;
  const int first = (int)(random >> 4) % MATERIALS * INGREDIENTS;
  const double energy = random / 4294967296.0;
  double sum = 0;
  for (int k = first; k < first + INGREDIENTS; k++) {
    int low = t.nuclide[k] * POINTS, high = low + POINTS - 1;
    while (high - low > 1) {
      const int middle = (low + high) / 2;
      if (t.energy[middle] <= energy)
        low = middle;
      else
        high = middle;
    }
    sum += t.density[k] * t.cross_section[low];
  }
  t.total[i] = sum;
}
