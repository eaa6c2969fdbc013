/* OclWrapper's C interface, in Fortran's convention: everything goes by pointer. Sizes are bytes, times milliseconds,
   and positions count from 0. The caller keeps an int64_t for each wrapper and buffer, and passes its address.
   An error prints "ERROR: ..." and exits with status 1. */
#ifndef OCLWRAPPER_C_H
#define OCLWRAPPER_C_H

#include <stdint.h>

typedef int64_t *OclWrapperF;
typedef int64_t *OclBufferF;

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* Builds with KERNEL_OPTS; `options` replaces them. */
void oclinitc_(OclWrapperF wrapper, const char *file, const char *kernel);
void oclinitoptsc_(OclWrapperF wrapper, const char *file, const char *kernel, const char *options);

/* With counted strings. `options` comes before KERNEL_OPTS. */
void oclinitf_(OclWrapperF wrapper, const char *file, int *file_length, const char *kernel, int *kernel_length);
void oclinitdevf_(OclWrapperF wrapper, const char *file, int *file_length, const char *kernel, int *kernel_length,
                  int *device);
void oclinitoptsf_(OclWrapperF wrapper, const char *file, int *file_length, const char *kernel, int *kernel_length,
                   const char *options, int *options_length);
void oclinitoptsdevf_(OclWrapperF wrapper, const char *file, int *file_length, const char *kernel, int *kernel_length,
                      const char *options, int *options_length, int *device);

void oclgetmaxcomputeunitsc_(OclWrapperF wrapper, int *count);
void oclgetnthreadshintc_(OclWrapperF wrapper, int *count);

/* "Read" and "write" are the kernel's view. The ptr forms start from `host`, with CL_MEM_READ_MODE. */
void oclmakereadbufferc_(OclWrapperF wrapper, OclBufferF buffer, int *size);
void oclmakewritebufferc_(OclWrapperF wrapper, OclBufferF buffer, int *size);
void oclmakereadwritebufferc_(OclWrapperF wrapper, OclBufferF buffer, int *size);
void oclmakereadbufferptrc_(OclWrapperF wrapper, OclBufferF buffer, int *size, void *host);
void oclmakereadwritebufferptrc_(OclWrapperF wrapper, OclBufferF buffer, int *size, void *host);

void oclwritebufferc_(OclWrapperF wrapper, OclBufferF buffer, int *size, void *host);
void oclreadbufferc_(OclWrapperF wrapper, OclBufferF buffer, int *size, void *host);

void oclsetarrayargc_(OclWrapperF wrapper, int *position, OclBufferF buffer);
void oclsetfloatarrayargc_(OclWrapperF wrapper, int *position, OclBufferF buffer);
void oclsetintconstargc_(OclWrapperF wrapper, int *position, int *value);
void oclsetfloatconstargc_(OclWrapperF wrapper, int *position, float *value);

/* These wait. With a first local size of 0, the driver picks. */
void runoclc_(OclWrapperF wrapper, int *global, int *local, float *milliseconds);
void runoclc2d_(OclWrapperF wrapper, int *global, int *local, float *milliseconds);
void runoclc3d_(OclWrapperF wrapper, int *global, int *local, float *milliseconds);

/* The first binds a range; the second runs on it and waits. */
void oclenqueuendrangec_(OclWrapperF wrapper, int *global, int *local);
void oclrunc_(OclWrapperF wrapper);

/* The calling thread's instance number, which starts as 0. */
void oclsetinstancec_(int64_t *map, int64_t *instance);
void oclgetinstancec_(int64_t *map, int64_t *instance);

/* The oldest names. */
void oclinit_(OclWrapperF wrapper, const char *file, const char *kernel);
void oclgetmaxcomputeunits_(OclWrapperF wrapper, int *count);
void oclmakereadbuffer_(OclWrapperF wrapper, OclBufferF buffer, int *size);
void oclmakewritebuffer_(OclWrapperF wrapper, OclBufferF buffer, int *size);
void oclwritebuffer_(OclWrapperF wrapper, OclBufferF buffer, int *size, void *host);
void oclreadbuffer_(OclWrapperF wrapper, OclBufferF buffer, int *size, void *host);
void oclsetfloatarrayarg_(OclWrapperF wrapper, int *position, OclBufferF buffer);
void oclsetintconstarg_(OclWrapperF wrapper, int *position, int *value);
void runocl_(OclWrapperF wrapper, int *global, int *local);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
