/* A device is always in the "C" locale, and rounds to nearest. */
#include "libc.h"
#include <fenv.h>
#include <limits.h>
#include <locale.h>
#include <string.h>

char *setlocale(UNUSED int category, const char *name) {
  return !name || !*name || !strcmp(name, "C") || !strcmp(name, "POSIX") ? "C" : NULL;
}

struct lconv *localeconv(void) {
  enum { NONE = CHAR_MAX };
  static const struct lconv conventions = {".",  "",   "",   "",   "",   "",   "",   "",   "",   "",   NONE, NONE,
                                           NONE, NONE, NONE, NONE, NONE, NONE, NONE, NONE, NONE, NONE, NONE, NONE};
  return (struct lconv *)&conventions;
}

int fegetround(void) { return FE_TONEAREST; }
