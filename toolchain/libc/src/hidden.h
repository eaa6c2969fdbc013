/* For the functions with hidden state. The native image compiles their files too, so that it behaves as the others.
   The link gives each index its own thread-local variables. */
#ifndef OCLKIT_HIDDEN_H
#define OCLKIT_HIDDEN_H

#define _GNU_SOURCE 1

#include <format/abi.h>
#include <stdbool.h>

_Noreturn void __oclkit_fail_with(unsigned fault, const char *message);

/* Set by a kernel with no index. Such kernels share one state of each generator, which lasts between launches. */
extern __thread bool __oclkit_has_no_index;

#endif
