/* What the host and the device share. */
#pragma once

typedef struct {
  double h;      /* depth */
  double hu, hv; /* momentum along x and y */
} cell;

/* The host and the device each have their own copy of these. */
extern double gravity, spacing;

/* Advances a grid with a halo until `duration`, in plain loops. Returns the number of steps. */
int run_serially(int nx, int ny, cell *grid, double duration);
