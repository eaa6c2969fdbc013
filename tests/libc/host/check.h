/* Compares the device libc, built for the host with "our_" before each name, with glibc. */
#ifndef CHECK_H
#define CHECK_H

#define _GNU_SOURCE 1

#include <errno.h>
#include <format/abi.h>
#include <math.h>
#include <setjmp.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define PICK(array) (array)[next_random() % COUNT(array)]

/* Our function of the same name and type. */
#define OUR(name)                                                                                                      \
  ({                                                                                                                   \
    extern __typeof__(name) our_##name;                                                                                \
    our_##name;                                                                                                        \
  })

/* The rest is printf's arguments, to describe the case. */
#define CHECK(condition, ...) ((condition) ? (void)0 : report(__FILE__, __LINE__, #condition, __VA_ARGS__))

/* The fault that a statement ends with. */
#define FAULT_OF(statement)                                                                                            \
  ({                                                                                                                   \
    state.fault = 0;                                                                                                   \
    if (!setjmp(stopped)) statement;                                                                                   \
    state.fault;                                                                                                       \
  })

extern struct oclkit_state_header state;
extern __thread jmp_buf stopped;
extern __thread int our___oclkit_errno;

enum { HEAP_SIZE = 8 << 20, OUTPUT_SIZE = 1 << 16 };
extern char output[OUTPUT_SIZE];

__attribute__((format(printf, 4, 5))) void report(const char *file, int line, const char *condition, const char *format,
                                                  ...);
void in_threads(void *(*body)(void *index));
uint64_t next_random(void);

/* Any bits, short decimals, ties and special values. */
double random_double(void);
float random_float(void);

static inline bool same(double a, double b) { return isnan(a) ? isnan(b) : a == b && !signbit(a) == !signbit(b); }

#endif
