/* The texts of the error numbers, as glibc words them. The build takes them from the host's. */
#include "output.h"
#include <errno.h>
#include <string.h>

static char *unknown(int number) {
  static const char start[] = "Unknown error ";
  static __thread char text[sizeof start + 11];
  char *first = text + sizeof text - 1;
  for (unsigned rest = number < 0 ? -(unsigned)number : (unsigned)number; rest; rest /= 10) *--first = '0' + rest % 10;
  if (number < 0) *--first = '-';
  return memcpy(first - (sizeof start - 1), start, sizeof start - 1);
}

NOINLINE char *strerror(int number) {
  switch (number) {
#include <oclkit/error_texts.h>
  default: return unknown(number);
  }
}

void perror(const char *prefix) {
  if (prefix && *prefix)
    __oclkit_fprintf_deferred(stderr, "%s: %s\n", prefix, strerror(errno));
  else
    __oclkit_fprintf_deferred(stderr, "%s\n", strerror(errno));
}
