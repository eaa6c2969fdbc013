/* Makes a kernel of the conformance program PROGRAM. Each index runs main, and logs the arguments of what it would
   print: a call of printf would keep the vectoriser out, and the indices' lines would mix. */
#define _GNU_SOURCE
#include <oclkit/kernel.h>
#include <stdint.h>
#include <stdio.h>

/* An entry is two words, a kind and a value. The first word of a log counts its entries, even those that did not fit.
 */
enum { LOG_INTEGER, LOG_REAL, LOG_TEXT };
struct log {
  uint64_t *words;
  long length, count;
};

/* In main, a parameter hides this. A thread-local variable keeps the vectoriser out too. */
extern _Thread_local struct log *log_;

static inline void log_entry(struct log *log, uint64_t kind, uint64_t value) {
  long at = 1 + 2 * log->count++;
  if (at + 1 < log->length) log->words[at] = kind, log->words[at + 1] = value;
}

static inline void log_integer(struct log *log, uint64_t value) { log_entry(log, LOG_INTEGER, value); }

static inline void log_real(struct log *log, double value) {
  uint64_t bits;
  __builtin_memcpy(&bits, &value, sizeof bits);
  log_entry(log, LOG_REAL, bits);
}

static inline void log_text(struct log *log, const void *text) {
  uint64_t hash = 0;
  for (const unsigned char *next = text; next && *next; next++) hash = hash * 31 + *next;
  log_entry(log, LOG_TEXT, hash);
}

/* The comma turns an array into a pointer, and the sum turns a bit-field into an int. */
#define LOG_VALUE(v)                                                                                                   \
  _Generic(((void)0, v) + 0,                                                                                           \
      float: log_real,                                                                                                 \
      double: log_real,                                                                                                \
      char *: log_text,                                                                                                \
      const char *: log_text,                                                                                          \
      unsigned char *: log_text,                                                                                       \
      default: log_integer)(log_, v)
#define LOG_AGAIN() LOG_EACH
#define LOG_LATER ()
#define LOG_EACH(v, ...) LOG_VALUE(v), __VA_OPT__(LOG_AGAIN LOG_LATER(__VA_ARGS__))
/* Each scan of the text expands one more argument. */
#define LOG_SCAN(...) __VA_ARGS__
#define LOG_SCAN_4(...) LOG_SCAN(LOG_SCAN(LOG_SCAN(LOG_SCAN(__VA_ARGS__))))
#define LOG_SCAN_16(...) LOG_SCAN_4(LOG_SCAN_4(LOG_SCAN_4(LOG_SCAN_4(__VA_ARGS__))))

#undef putchar
#define printf(format, ...) (__VA_OPT__(LOG_SCAN_16(LOG_EACH(__VA_ARGS__))) log_integer(log_, sizeof(format)), 0)
#define puts(text) printf("", text)
#define putchar(c) printf("", c)
#define main(...) program_main(struct log *log_)
#include PROGRAM
#undef main

#ifdef PRINTS_OUTSIDE_MAIN
_Thread_local struct log *log_;
#endif

/* Some indices do nothing, so that gangs have idle lanes and neighbours part ways. */
OCL_KERNEL void each_index(ocl_index index_, long length_, uint64_t *logs_) {
  if (index_ % 7 == 3) return;
  struct log own_ = {logs_ + index_ * length_, length_, 0};
#ifdef PRINTS_OUTSIDE_MAIN
  log_ = &own_;
#endif
  program_main(&own_);
  own_.words[0] = own_.count;
}

#ifndef __OCLKIT__
/* The reference writes the log of one index. */
int main(void) {
  static uint64_t words[1 << 20] __attribute__((section(".log")));
  each_index(0, sizeof words / sizeof *words, words);
  FILE *file = fopen("reference.log", "wb");
  return fwrite(words, sizeof *words, 1 + 2 * words[0], file) == 0 || fclose(file) != 0;
}
#endif
