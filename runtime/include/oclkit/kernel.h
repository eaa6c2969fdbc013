/* The marks that turn standard C into device code. Under any compiler but oclcc they are empty, so the same file
   builds for the host, where a serial loop over an entry is its reference. */
#ifndef OCLKIT_KERNEL_H
#define OCLKIT_KERNEL_H

#include <stddef.h>

/* An entry's zero to seven leading parameters of this type are its indices, the first one fastest. */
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

/* On a pointer or array parameter of an entry: it is a private partial result, combined after the launch. */
#define OCL_SUM OCLKIT_MARK("sum")
#define OCL_MIN OCLKIT_MARK("min")
#define OCL_MAX OCLKIT_MARK("max")
#define OCL_PRODUCT OCLKIT_MARK("product")
#define OCL_AND OCLKIT_MARK("and")
#define OCL_OR OCLKIT_MARK("or")
#define OCL_XOR OCLKIT_MARK("xor")

/* OCL_REDUCE(function, identity): the same for any type T. Each partial result starts as `identity`, and
   `void function(T *into, const T *from)` combines two of them. It must be associative and commutative. */
#ifdef __OCLKIT__
/* The call is never made. It keeps the two expressions, which need not be constants, in the syntax tree. */
#define OCL_REDUCE(...) __attribute__((annotate("oclkit.custom", 1 || oclkit_function_and_identity(__VA_ARGS__))))
#ifdef __cplusplus
extern "C++" {
template <class Function, class Identity> int oclkit_function_and_identity(Function *, const Identity &) { return 0; }
}
#else
int oclkit_function_and_identity(const void *, ...);
#endif
#else
#define OCL_REDUCE(...)
#endif

/* `OCL_SUM OCL_LENGTH(n) int *bins` is C's `OCL_SUM int bins[n]`, which C++ lacks. */
#ifdef __OCLKIT__
#define OCL_LENGTH(...) __attribute__((annotate("oclkit.length", 1 || oclkit_length(__VA_ARGS__))))
int oclkit_length(ptrdiff_t);
#else
#define OCL_LENGTH(...)
#endif

#endif
