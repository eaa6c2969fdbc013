/* A `print` or a `write`, which comes out as gfortran's does. */
#ifndef OCLKIT_FORTRAN_OUTPUT_H
#define OCLKIT_FORTRAN_OUTPUT_H

#include "../src/libc.h"
#include <stdio.h>

/* A data edit descriptor. A number that it lacks is -1. */
typedef struct {
  char letter; /* 's' stands for ES, and 'n' for EN */
  int width, digits, exponent_digits;
} Edit;

enum { DEEPEST_GROUP = 8, LINE_ROOM = 512 };

/* It stays in the work-item's own memory. */
typedef struct {
  /* The record is `text` from `start` on, which is negative once a long line has been sent in part. */
  char *text;
  int64_t start, position, end, capacity;
  int64_t records_left, record_stride; /* of a string */
  int unit;                            /* -1 for a string */
  bool advances, shows_plus, follows_text;

  const char *format; /* null for a list */
  int at, length, depth, reversion, repeats, scale;
  bool has_edits;
  Edit edit;
  struct {
    int start, repeats;
  } groups[DEEPEST_GROUP];
  char line[LINE_ROOM];
} Output;

void __oclkit_fortran_put(Output *output, char character, int64_t count);
void __oclkit_fortran_end_record(Output *output);
/* Follows the format up to its next data edit descriptor, which is then `output->edit`; or, with no item, to its end.
 */
void __oclkit_fortran_follow(Output *output, bool has_item);
void __oclkit_fortran_integer(Output *output, Edit edit, int64_t value, int size);
void __oclkit_fortran_real(Output *output, Edit edit, double value, int size);
void __oclkit_fortran_listed_complex(Output *output, double real, double imaginary, int size);

/* The edit descriptor of a real number in a list. */
enum { LISTED = 'l' + 1 };

static inline void require_output(bool condition, const char *message) {
  if (!condition) __oclkit_fail_with(OCLKIT_FAULT_ASSERT, message);
}

static inline void put_all(Output *output, const char *text, int64_t length) {
  for (int64_t k = 0; k < length; k++) __oclkit_fortran_put(output, text[k], 1);
}

#endif
