/* The tables of a Monte Carlo neutron transport code. The host's serial build and the device use the same structs. */
#pragma once

enum { SCATTERING, CAPTURE, FISSION, REACTIONS };

struct point {
  double energy, cross_section[REACTIONS];
};

/* Each nuclide has a grid of its own, in order of energy from 0 to 1. */
struct nuclide {
  int points;
  const struct point *grid;
};

struct reactor {
  int materials;
  const double *volume_below; /* for each material, the share of the volume that it and those before it have */
  const int *first;           /* where each material's ingredients start, and where the last one's end */
  const int *ingredient;      /* a nuclide */
  const double *density;
  const struct nuclide *nuclides;
};
