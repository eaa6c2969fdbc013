/* Electrons on a periodic line of length 1, against a uniform background of ions. */
#pragma once

enum { CELLS = 256, PARTICLES = 1 << 16, STEPS = 20 };
#define TIME_STEP 0.1
#define TWO_PI 6.283185307179586

#ifdef __cplusplus
extern "C" {
#endif

/* `field` has a complex number for each cell, and must be mapped. It goes in as the charge and comes out as the
   electric field. Returns the field's energy. */
double solve_field(double *field);
void release_solver(void);
/* The energy after the last step, with none of the libraries. */
double simulate_on_host(double *position, double *velocity);

#ifdef __cplusplus
}
#endif
