/* The kernel around a program's main, and the reference's main around that kernel. */
#pragma once

#include "log.h"

#include <oclkit/kernel.h>
#include <stdio.h>

#ifdef PRINTS_OUTSIDE_MAIN
__thread struct Log *log_;
#endif

/* Some indices do nothing, so that gangs have idle lanes and neighbours part ways. */
OCL_KERNEL void each_index(ocl_index index_, long length_, uint64_t *logs_) {
  if (index_ % 7 == 3) return;
  struct Log own_ = {logs_ + index_ * length_, length_, 0};
#ifdef PRINTS_OUTSIDE_MAIN
  log_ = &own_;
#endif
  program_main(&own_);
  own_.words[0] = own_.count;
}

#ifndef __OCLKIT__
/* The reference writes the log of one index. */
int main(void) {
  static uint64_t words[1 << 20] __attribute__((section(".log")));
  each_index(0, sizeof words / sizeof *words, words);
  FILE *file = fopen("reference.log", "wb");
  return fwrite(words, sizeof *words, 1 + 2 * words[0], file) == 0 || fclose(file) != 0;
}
#endif
