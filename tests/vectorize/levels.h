#pragma once

/* How many levels of machine code this processor can run. */
static int count_levels(void) {
#ifdef __aarch64__
  return 2;
#else
  return __builtin_cpu_supports("x86-64-v4") ? 3 : __builtin_cpu_supports("x86-64-v3") ? 2 : 1;
#endif
}
