#include "plasma.h"

#include <math.h>
#include <oclkit/kernel.h>

OCL_KERNEL void locate(ocl_index i, const double *position, unsigned *cell, OCL_SUM unsigned count[CELLS]) {
  cell[i] = (unsigned)(position[i] * CELLS) % CELLS;
  count[cell[i]]++;
}

/* The particles are sorted, so each cell gathers from its own and from its neighbour's, with no atomics. */
OCL_KERNEL void deposit(ocl_index cell, const unsigned *first, const unsigned *count, const unsigned *order,
                        const double *position, double *field) {
  double weight = 0;
  for (int side = 0; side < 2; side++) {
    const int from = (cell + CELLS - side) % CELLS;
    for (unsigned k = first[from]; k < first[from] + count[from]; k++) {
      const double part = fmod(position[order[k]] * CELLS, 1);
      weight += side ? part : 1 - part;
    }
  }
  field[2 * cell] = 1 - weight * CELLS / PARTICLES, field[2 * cell + 1] = 0;
}

OCL_KERNEL void accelerate(ocl_index i, const double *field, const double *position, double *velocity) {
  const int cell = (int)(position[i] * CELLS) % CELLS;
  const double part = fmod(position[i] * CELLS, 1);
  velocity[i] -= TIME_STEP * ((1 - part) * field[2 * cell] + part * field[2 * ((cell + 1) % CELLS)]);
}

OCL_KERNEL void wrap(ocl_index i, double *position) { position[i] -= floor(position[i]); }
