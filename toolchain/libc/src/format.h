/* Formatting on the device. */
#ifndef OCLKIT_FORMAT_H
#define OCLKIT_FORMAT_H

#include "conversion.h"

/* Counts every character, and keeps those that fit. */
typedef struct {
  char *text;
  size_t capacity, length;
  /* Makes the text a record's format: '%' becomes "%%", and NUL "%c". */
  bool escape;
  size_t escapes, nuls;
} Sink;

void __oclkit_put(Sink *sink, char c, long count);

/* Writes what precedes a body of `length` characters: padding, and a prefix whose first character is its low byte.
   Returns how many spaces must follow the body. */
long __oclkit_open_field(Sink *sink, const Conversion *c, uint32_t prefix, long length);

void __oclkit_format_double(Sink *sink, const Conversion *c, uint64_t bits);

/* Returns printf's result. */
int __oclkit_format(Sink *sink, const char *format, va_list arguments);

static inline void put(Sink *sink, char c) { __oclkit_put(sink, c, 1); }
static inline bool has_flag(const Conversion *c, char flag) { return c->flags & FLAG(flag); }

/* The lower-case letter in the case of the conversion. */
static inline char cased(const Conversion *c, char letter) { return c->letter & 32 ? letter : letter - 32; }
static inline char digit_character(const Conversion *c, unsigned digit) {
  return digit < 10 ? '0' + digit : cased(c, 'a') + digit - 10;
}

static inline uint32_t with_sign(const Conversion *c, bool negative, uint32_t prefix) {
  char sign = negative ? '-' : has_flag(c, '+') ? '+' : has_flag(c, ' ') ? ' ' : 0;
  return sign ? prefix << 8 | sign : prefix;
}

#endif
