/* One conversion of a printf format. */
#ifndef OCLKIT_CONVERSION_H
#define OCLKIT_CONVERSION_H

#include "libc.h"

/* The body of a variadic function that returns what its va_list form does. */
#define FORWARD(format, function, ...)                                                                                 \
  va_list arguments;                                                                                                   \
  va_start(arguments, format);                                                                                         \
  int result = function(__VA_ARGS__, format, arguments);                                                               \
  va_end(arguments);                                                                                                   \
  return result

/* A flag's bit is its character's distance from the space. */
#define FLAG(c) (1U << ((c) - ' '))

typedef struct {
  unsigned flags;
  int width, precision;              /* -1 for no precision */
  bool width_given, precision_given; /* as arguments, by '*' */
  int size;                          /* of an integer, in bytes */
  char letter;
} Conversion;

static inline int read_count(const char **format) {
  unsigned count = 0;
  while (is_digit(**format)) count = count * 10 + *(*format)++ - '0';
  return count & INT32_MAX;
}

/* Reads the length modifier, for scanf too. 16 stands for 'L' and "ll" alike. */
static inline int read_size(const char **format) {
  for (int size = 4;; ++*format) {
    char c = **format;
    if (c == 'h')
      size /= 2;
    else if (c == 'l' || c == 'j' || c == 'z' || c == 't')
      size *= 2;
    else if (c == 'L' || c == 'q')
      size = 16;
    else
      return size;
  }
}

static inline void store_integer(void *place, int size, uint64_t value) {
  if (size == 1)
    *(uint8_t *)place = value;
  else if (size == 2)
    *(uint16_t *)place = value;
  else if (size == 4)
    *(uint32_t *)place = value;
  else
    __builtin_memcpy(place, &value, sizeof value);
}

#define LETTER(c) (1UL << ((c) - 'A'))
#define INTEGER_LETTERS                                                                                                \
  (LETTER('d') | LETTER('i') | LETTER('o') | LETTER('u') | LETTER('x') | LETTER('X') | LETTER('p') | LETTER('n'))

static inline bool is_among(char letter, uint64_t letters) {
  return (unsigned)letter - 'A' < 64 && letters & LETTER(letter);
}
static inline bool is_floating(char letter) {
  return is_among(letter | 32, LETTER('a') | LETTER('e') | LETTER('f') | LETTER('g'));
}

/* Starts after the '%'. Takes the arguments of any '*'. */
static inline Conversion read_conversion(const char **format, va_list *arguments) {
  Conversion c = {.precision = -1};
  const unsigned flags = FLAG(' ') | FLAG('#') | FLAG('\'') | FLAG('+') | FLAG('-') | FLAG('0');
  for (; (unsigned)**format - ' ' < 32 && flags & FLAG(**format); ++*format) c.flags |= FLAG(**format);
  *format += c.width_given = **format == '*';
  c.width = c.width_given ? va_arg(*arguments, int) : read_count(format);
  if (**format == '.') {
    *format += 1 + (c.precision_given = (*format)[1] == '*');
    c.precision = c.precision_given ? va_arg(*arguments, int) : read_count(format);
  }
  c.size = read_size(format);
  c.letter = *(*format)++;
  const uint64_t integers = INTEGER_LETTERS | LETTER('b') | LETTER('B');
  bool known = is_among(c.letter, LETTER('s') | LETTER('c')) ? c.size == 4
               : is_floating(c.letter)                       ? c.size < 16
                                                             : is_among(c.letter, integers) || c.letter == '%';
  if (!known)
    __oclkit_fail_with(OCLKIT_FAULT_TRAP,
                       "printf: a conversion is invalid, or needs the host (long double, wide text, %m, %N$)");
  return c;
}

/* The argument of any conversion but %s, %n and %%. The optimiser turns the load of a double into that of its bits. */
static inline uint64_t read_number(Conversion c, va_list *arguments) {
  if (is_floating(c.letter)) return double_bits(va_arg(*arguments, double));
  if (c.letter == 'p') return (uintptr_t)va_arg(*arguments, void *);
  return c.size > 4 ? va_arg(*arguments, uint64_t) : (uint64_t)va_arg(*arguments, int);
}

#define NULL_TEXT "(null)"

/* The argument of %s, and the length to print. */
static inline const char *read_text(Conversion c, va_list *arguments, size_t *length) {
  const char *text = va_arg(*arguments, const char *);
  if (!text) text = (unsigned)c.precision < sizeof NULL_TEXT - 1 ? "" : NULL_TEXT;
  *length = bounded_length(text, c.precision < 0 ? SIZE_MAX : (size_t)c.precision);
  return text;
}

#endif
