/* What a library of loops for the host exports. It also has, for each workload,
     void NAME_loop(ptrdiff_t size, void *const *arguments);
   which takes the first side of the range, and pointers to the entry's scalars and arrays. Include this first. */
#pragma once

#define _GNU_SOURCE
#include <omp.h>
#include <sched.h>
#include <stddef.h>

#define SCALAR(type, position) (*(const type *)arguments[position])

int thread_count(void) { return omp_get_max_threads(); }

/* Gives each thread a core of its own, since two that share one spin for whole time slices at each barrier.
   OMP_PROC_BIND would leave the calling thread bound, and with it every thread that the other contenders start. */
void bind_threads(int bind) {
  static cpu_set_t allowed;
  if (!bind) {
    sched_setaffinity(0, sizeof allowed, &allowed);
    return;
  }
  if (sched_getaffinity(0, sizeof allowed, &allowed) != 0) return;
#pragma omp parallel
  {
    int cpu = -1;
    for (int left = omp_get_thread_num() % CPU_COUNT(&allowed); left >= 0;) {
      cpu++;
      if (CPU_ISSET(cpu, &allowed)) left--;
    }
    cpu_set_t own;
    CPU_ZERO(&own);
    CPU_SET(cpu, &own);
    sched_setaffinity(0, sizeof own, &own);
  }
}
