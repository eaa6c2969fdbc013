/* What an index records in place of printing. */
#pragma once

#include <stdint.h>

/* An entry is two words, a kind and a value. The first word of a log counts its entries, even those that did not fit.
 */
enum { LOG_INTEGER, LOG_REAL, LOG_TEXT };
struct Log {
  uint64_t *words;
  long length, count;
};

/* In main, a parameter hides this. A thread-local variable keeps the vectoriser out too. */
extern __thread struct Log *log_;

static inline void log_entry(struct Log *log, uint64_t kind, uint64_t value) {
  long at = 1 + 2 * log->count++;
  if (at + 1 < log->length) log->words[at] = kind, log->words[at + 1] = value;
}

static inline void log_integer(struct Log *log, uint64_t value) { log_entry(log, LOG_INTEGER, value); }

static inline void log_real(struct Log *log, double value) {
  uint64_t bits;
  __builtin_memcpy(&bits, &value, sizeof bits);
  log_entry(log, LOG_REAL, bits);
}

static inline void log_text(struct Log *log, const void *text) {
  uint64_t hash = 0;
  for (const unsigned char *next = (const unsigned char *)text; next && *next; next++) hash = hash * 31 + *next;
  log_entry(log, LOG_TEXT, hash);
}
