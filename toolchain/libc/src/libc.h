/* What the libc's files share. */
#ifndef OCLKIT_LIBC_H
#define OCLKIT_LIBC_H

#define _GNU_SOURCE 1

#include <format/abi.h>
#include <oclkit/device.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A driver compiles the libc anew for each program, so a big function should appear in it once. */
#define NOINLINE __attribute__((noinline))
#define UNUSED __attribute__((unused))

/* __oclkit_fail with a message. */
_Noreturn void __oclkit_fail_with(unsigned fault, const char *message);

/* The bits of strtof's result (precision 24) or strtod's (53). */
uint64_t __oclkit_parse_float(const char *text, char **end, int precision);

/* Floating-point numbers travel as their bits, since a device need not have double. */
static inline uint64_t double_bits(double value) {
  return (union {
           double value;
           uint64_t bits;
         }){value}
      .bits;
}
static inline double double_from_bits(uint64_t bits) {
  return (union {
           uint64_t bits;
           double value;
         }){bits}
      .value;
}
static inline uint32_t float_bits(float value) {
  return (union {
           float value;
           uint32_t bits;
         }){value}
      .bits;
}
static inline float float_from_bits(uint32_t bits) {
  return (union {
           uint32_t bits;
           float value;
         }){bits}
      .value;
}

static inline bool is_digit(int c) { return (unsigned)c - '0' < 10; }
static inline bool is_space(int c) { return c == ' ' || (unsigned)c - '\t' < 5; }
static inline int lower_case(int c) { return (unsigned)c - 'A' < 26 ? c + 32 : c; }

/* 36 for a character that is a digit in no base. */
static inline unsigned digit_value(int c) {
  unsigned letter = lower_case(c) - 'a';
  return is_digit(c) ? (unsigned)c - '0' : letter < 26 ? letter + 10 : 36;
}

/* The length of text that need not end within `limit` bytes. */
static inline size_t bounded_length(const char *text, size_t limit) {
  size_t length = 0;
  while (length < limit && text[length]) length++;
  return length;
}

#endif
