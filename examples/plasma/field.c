/* A spectral solver with directives: clFFT and CLBlast work on what those have mapped. */
#define CL_TARGET_OPENCL_VERSION 120
#include "plasma.h"

#include <clFFT.h>
#include <clblast_c.h>
#include <oclkit/mapped.h>
#include <stdio.h>
#include <stdlib.h>

static void check(int status, const char *what) {
  if (status != 0) fprintf(stderr, "%s failed with %d\n", what, status), exit(1);
}

static clfftPlanHandle plan_for(cl_command_queue queue) {
  static clfftPlanHandle plan;
  if (plan) return plan;
  cl_context context;
  check(clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof(cl_context), &context, NULL), "clGetCommandQueueInfo");
  check(clfftSetup(NULL), "clfftSetup");
  check(clfftCreateDefaultPlan(&plan, context, CLFFT_1D, &(size_t){CELLS}), "clfftCreateDefaultPlan");
  check(clfftSetPlanPrecision(plan, CLFFT_DOUBLE), "clfftSetPlanPrecision");
  return plan;
}

double solve_field(double *field) {
  cl_command_queue queue = oclkit_mapped_queue();
  cl_mem memory = oclkit_mapped_memory(field);

  check(clfftEnqueueTransform(plan_for(queue), CLFFT_FORWARD, 1, &queue, 0, NULL, NULL, &memory, NULL, NULL), "clFFT");
#pragma omp target teams distribute parallel for
  for (int mode = 0; mode < CELLS; mode++) {
    const double k = TWO_PI * (mode < CELLS / 2 ? mode : mode - CELLS), real = field[2 * mode];
    const double scale = mode % (CELLS / 2) == 0 ? 0 : 1 / k;
    field[2 * mode] = field[2 * mode + 1] * scale, field[2 * mode + 1] = -real * scale;
  }
  check(clfftEnqueueTransform(plan_for(queue), CLFFT_BACKWARD, 1, &queue, 0, NULL, NULL, &memory, NULL, NULL), "clFFT");

  double square = 0;
#pragma omp target data map(from : square)
  check(CLBlastDdot(CELLS, oclkit_mapped_memory(&square), 0, memory, 0, 2, memory, 0, 2, &queue, NULL), "CLBlastDdot");
  return square / CELLS / 2;
}

void release_solver(void) { check(clfftTeardown(), "clfftTeardown"); }
