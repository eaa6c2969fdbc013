/* The marks that turn standard C into device code. Under any compiler but oclcc they are empty, so the same file
   builds for the host, where a serial loop over an entry is its reference. */
#ifndef OCLKIT_KERNEL_H
#define OCLKIT_KERNEL_H

#include <stddef.h>

/* An entry's zero to three leading parameters of this type are its indices, the first one fastest. */
typedef ptrdiff_t ocl_index;

#ifdef __OCLKIT__
#define OCLKIT_MARK(name) __attribute__((annotate("oclkit." name)))
#else
#define OCLKIT_MARK(name)
#endif

/* On a function: the host can launch it, once for each index of a range. */
#define OCL_KERNEL OCLKIT_MARK("kernel")

/* On a global variable: the host can set and get the device's copy. */
#define OCL_EXPORT OCLKIT_MARK("export")

/* On a pointer or fixed array parameter of an entry: it is a private partial result, combined after the launch. */
#define OCL_SUM OCLKIT_MARK("sum")
#define OCL_MIN OCLKIT_MARK("min")
#define OCL_MAX OCLKIT_MARK("max")

#endif
