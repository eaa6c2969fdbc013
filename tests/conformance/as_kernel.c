/* Makes a kernel of the conformance program PROGRAM. Each index runs main, and logs the arguments of what it would
   print: a call of printf would keep the vectoriser out, and the indices' lines would mix. */
#define _GNU_SOURCE
#include "log.h"

#include <stdio.h>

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
#define main(...) program_main(struct Log *log_)
#include PROGRAM
#undef main

#include "each_index.h"
