#include "check.h"

#define COMPARE(format, ...)                                                                                           \
  do {                                                                                                                 \
    char ours[2000], theirs[2000];                                                                                     \
    size_t size = next_random() % 8 ? sizeof ours : 1 + next_random() % 12;                                            \
    int our_count = OUR(snprintf)(ours, size, format, __VA_ARGS__);                                                    \
    int count = snprintf(theirs, size, format, __VA_ARGS__);                                                           \
    CHECK(our_count == count && !strcmp(ours, theirs), "%s gives '%s', not '%s'", format, ours, theirs);               \
  } while (0)

static const char *random_format(const char *size, const char *letters) {
  static const char *const widths[] = {"", "", "1", "7", "30"};
  static const char *const precisions[] = {"", "", ".", ".0", ".1", ".2", ".3", ".5", ".12", ".17", ".40", ".1100"};
  static char format[32];
  char *end = stpcpy(format, "<%");
  for (const char *flag = "-+ #0"; *flag; flag++)
    if (next_random() % 4 == 0) *end++ = *flag;
  sprintf(end, "%s%s%s%c>", PICK(widths), PICK(precisions), size, letters[next_random() % strlen(letters)]);
  return format;
}

void check(void) {
  static const char *const narrow[] = {"", "h", "hh"}, *const wide[] = {"l", "ll", "z", "j", "t"};
  static const char *const texts[] = {"", "a", "some words", NULL};
  for (int i = 0; i < 40000; i++) {
    double x = random_double();
    const char *format = random_format(i % 2 ? "l" : "", "fFeEgGaA");
    /* glibc drops the zeros that '#' asks for when rounding carries %g into its exponent form. */
    if (!strchr(format, '#') || !strpbrk(format, "gG") || (fabs(x) < 9.5 && !isnan(x)) || fabs(x) > 1e18)
      COMPARE(format, x);
    long n = (long)next_random() >> next_random() % 64;
    format = i % 8 ? random_format(PICK(narrow), "diouxX") : random_format("", "c");
    COMPARE(format, (int)n);
    format = random_format(PICK(wide), "diouxX");
    COMPARE(format, n);
    const char *text = PICK(texts);
    format = random_format("", "s");
    COMPARE(format, text);
    COMPARE("%*.*d|%%|%-20p|%*.*f", i % 21 - 10, i % 7 - 2, i, (void *)n, i % 11 - 5, i % 5 - 1, x);
  }
  int count = 0;
  CHECK(OUR(snprintf)(NULL, 0, "ab%5d%n!", 1, &count) == 8 && count == 7, "%d", count);
  CHECK(FAULT_OF(OUR(snprintf)(NULL, 0, "%Lf", 1.0L)) == OCLKIT_FAULT_TRAP, "long double");
}
