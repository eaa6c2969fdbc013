/* Every function of the C interface. The library was built with NTH=7. */
#include "OclWrapperC.h"
#include "check.h"
#include <pthread.h>
#include <string.h>

#define I(n) (&(int){n})

static int64_t ocl;

static int sees(int nth, int extra) {
  int64_t buffer;
  int out[2];
  float milliseconds = -1;
  oclmakewritebufferc_(&ocl, &buffer, I(8));
  oclsetarrayargc_(&ocl, I(0), &buffer);
  runoclc_(&ocl, I(1), I(0), &milliseconds);
  oclreadbufferc_(&ocl, &buffer, I(8), out);
  return out[0] == nth && out[1] == extra && milliseconds >= 0;
}

static void starts(void) {
  oclinitc_(&ocl, " kernels.cl  ", "macros ");
  CHECK(sees(7, -1));
  oclinitoptsc_(&ocl, "kernels.cl", "macros", "-DEXTRA=3");
  CHECK(sees(-1, 3));
  oclinitf_(&ocl, "kernels.cl  junk", I(12), "macrosjunk", I(6));
  CHECK(sees(7, -1));
  oclinitoptsf_(&ocl, "kernels.cl", I(10), "macros\0 ", I(8), "-DEXTRA=345", I(9));
  CHECK(sees(7, 3));
  oclinitdevf_(&ocl, "kernels.cl", I(10), "macros", I(6), I(0));
  CHECK(sees(7, -1));
  oclinitoptsdevf_(&ocl, "kernels.cl", I(10), "macros", I(6), "-DEXTRA=3", I(9), I(0));
  CHECK(sees(7, 3));
}

static void transfers(void) {
  int64_t x, y, z, w;
  float in[] = {1, 2}, out[2], a = 3, milliseconds;
  oclinitc_(&ocl, "kernels.cl", "scale");
  oclmakereadbufferptrc_(&ocl, &x, I(8), in);
  oclmakereadwritebufferptrc_(&ocl, &y, I(8), in);
  oclmakereadbufferc_(&ocl, &z, I(8));
  oclmakereadwritebufferc_(&ocl, &w, I(8));
  in[1] = 5;
  oclwritebufferc_(&ocl, &z, I(8), in);
  oclsetfloatconstargc_(&ocl, I(2), &a);
  oclsetintconstargc_(&ocl, I(3), I(-1));
  oclsetfloatarrayargc_(&ocl, I(1), &w);
  int64_t *inputs[] = {&x, &y, &z};
  for (int i = 0; i < 3; i++) {
    oclsetarrayargc_(&ocl, I(0), inputs[i]);
    runoclc_(&ocl, I(2), I(1), &milliseconds);
    oclreadbufferc_(&ocl, &w, I(8), out);
    CHECK(out[0] == 2 && out[1] == (i == 2 ? 14 : 5));
  }
}

static void ranges(void) {
  int64_t buffer;
  int out[24];
  float milliseconds;
  oclinitc_(&ocl, "kernels.cl", "where");
  oclmakewritebufferc_(&ocl, &buffer, I(sizeof out));
  oclsetarrayargc_(&ocl, I(0), &buffer);
  runoclc2d_(&ocl, (int[]){4, 6}, (int[]){2, 3}, &milliseconds);
  oclreadbufferc_(&ocl, &buffer, I(sizeof out), out);
  CHECK(out[23] == 132053);
  runoclc3d_(&ocl, (int[]){2, 3, 4}, (int[]){0, -1, -1}, &milliseconds);
  oclreadbufferc_(&ocl, &buffer, I(sizeof out), out);
  CHECK(out[23] % 1000 == 321);
  oclenqueuendrangec_(&ocl, I(8), I(4));
  oclrunc_(&ocl);
  oclreadbufferc_(&ocl, &buffer, I(sizeof out), out);
  CHECK(out[7] == 114007);
}

static void oldest_names(void) {
  int64_t x, y;
  float values[] = {1, 2}, a = 2;
  oclinit_(&ocl, "kernels.cl", "scale");
  oclmakereadbuffer_(&ocl, &x, I(8));
  oclmakewritebuffer_(&ocl, &y, I(8));
  oclwritebuffer_(&ocl, &x, I(8), values);
  oclsetfloatarrayarg_(&ocl, I(0), &x);
  oclsetfloatarrayarg_(&ocl, I(1), &y);
  oclsetfloatconstargc_(&ocl, I(2), &a);
  oclsetintconstarg_(&ocl, I(3), I(10));
  runocl_(&ocl, I(2), I(0));
  oclreadbuffer_(&ocl, &y, I(8), values);
  CHECK(values[0] == 12 && values[1] == 14);
}

static int64_t map;

static void *other_thread(void *seen) {
  oclgetinstancec_(&map, seen);
  oclsetinstancec_(&map, &(int64_t){5});
  return NULL;
}

int main(void) {
  starts();
  transfers();
  ranges();
  oldest_names();

  int64_t mine, theirs = -1;
  pthread_t thread;
  oclsetinstancec_(&map, &(int64_t){3});
  pthread_create(&thread, NULL, other_thread, &theirs);
  pthread_join(thread, NULL);
  oclgetinstancec_(&map, &mine);
  CHECK(mine == 3 && theirs == 0);

  int units, old_units, hint;
  oclgetmaxcomputeunitsc_(&ocl, &units);
  oclgetmaxcomputeunits_(&ocl, &old_units);
  oclgetnthreadshintc_(&ocl, &hint);
  CHECK(units == old_units);
  printf("%d %d\n", units, hint);
}
