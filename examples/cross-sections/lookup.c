#include "reactor.h"

#include <oclkit/kernel.h>
#include <stdint.h>

/* SplitMix64, as a number in [0, 1). */
static double uniform(uint64_t *state) {
  uint64_t bits = *state += 0x9e3779b97f4a7c15;
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
  return (double)((bits ^ bits >> 31) >> 11) * 0x1p-53;
}

/* The point of the grid that starts the interval with this energy. */
static const struct point *interval(const struct nuclide *nuclide, double energy) {
  int low = 0, high = nuclide->points - 1;
  while (high - low > 1) {
    const int middle = (low + high) / 2;
    if (nuclide->grid[middle].energy <= energy)
      low = middle;
    else
      high = middle;
  }
  return &nuclide->grid[low];
}

/* Gives a neutron a material and an energy, and draws what happens at its next collision. */
OCL_KERNEL void collide(ocl_index neutron, struct reactor reactor, OCL_SUM long tally[REACTIONS]) {
  uint64_t random = (uint64_t)neutron << 32;
  const double place = uniform(&random), energy = uniform(&random);
  int material = 0;
  while (material < reactor.materials - 1 && place >= reactor.volume_below[material]) material++;

  double sum[REACTIONS] = {0};
  for (int k = reactor.first[material]; k < reactor.first[material + 1]; k++) {
    const struct point *below = interval(&reactor.nuclides[reactor.ingredient[k]], energy), *above = below + 1;
    const double part = (energy - below->energy) / (above->energy - below->energy);
    for (int r = 0; r < REACTIONS; r++)
      sum[r] += reactor.density[k] * ((1 - part) * below->cross_section[r] + part * above->cross_section[r]);
  }

  const double draw = uniform(&random) * (sum[SCATTERING] + sum[CAPTURE] + sum[FISSION]);
  tally[draw < sum[SCATTERING] ? SCATTERING : draw < sum[SCATTERING] + sum[CAPTURE] ? CAPTURE : FISSION]++;
}
