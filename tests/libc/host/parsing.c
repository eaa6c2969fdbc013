#include "check.h"

#define COMPARE(function, text, ...)                                                                                   \
  do {                                                                                                                 \
    char *our_end = NULL, *end = NULL;                                                                                 \
    errno = our___oclkit_errno = 0;                                                                                    \
    __auto_type ours = OUR(function)(text, &our_end, ##__VA_ARGS__);                                                   \
    __auto_type theirs = function(text, &end, ##__VA_ARGS__);                                                          \
    CHECK(!memcmp(&ours, &theirs, sizeof ours) && our_end == end && errno == our___oclkit_errno, #function " '%s'",    \
          text);                                                                                                       \
  } while (0)

static void compare_floats(const char *text) {
  COMPARE(strtod, text);
  COMPARE(strtof, text);
}

static void compare_scan(const char *text, const char *format) {
  struct {
    _Alignas(8) char slots[4][64];
  } ours = {0}, theirs = {0};
  int our_count = OUR(sscanf)(text, format, ours.slots[0], ours.slots[1], ours.slots[2], ours.slots[3]);
  int count = sscanf(text, format, theirs.slots[0], theirs.slots[1], theirs.slots[2], theirs.slots[3]);
  CHECK(our_count == count && !memcmp(&ours, &theirs, sizeof ours), "'%s' by '%s'", text, format);
}

void check(void) {
  static const char *const pieces[] = {"",
                                       " ",
                                       "-",
                                       "+",
                                       "0",
                                       "0x",
                                       "1",
                                       "9",
                                       "7f",
                                       ".",
                                       "e",
                                       "e-",
                                       "p",
                                       "30",
                                       "z",
                                       "inf",
                                       "inity",
                                       "NaN",
                                       "(12)",
                                       "00",
                                       "9223372036854775807",
                                       "9223372036854775808",
                                       "18446744073709551615",
                                       "18446744073709551616"};
  static const int bases[] = {0, 0, 2, 8, 10, 16, 36, 1, 37, -1};
  char text[1400];
  for (int i = 0; i < 40000; i++) {
    sprintf(text, "%s%s%s%s%s", PICK(pieces), PICK(pieces), PICK(pieces), PICK(pieces), i % 2 ? PICK(pieces) : "");
    int base = PICK(bases);
    COMPARE(strtol, text, base);
    COMPARE(strtoul, text, base);
    compare_floats(text);
    sprintf(text, i % 4 ? "%.*e" : "%.*a", (int)(next_random() % 22), i % 3 ? random_double() : random_float());
    compare_floats(text);
  }
  /* Halfway between neighbours, in full and cut short, and just above. */
  for (int i = 0; i < 3000; i++) {
    double x = random_double();
    float y = random_float();
    long double middle = i % 2 ? ((long double)x + nextafter(x, 0)) / 2 : ((long double)y + nextafterf(y, 0)) / 2;
    sprintf(text, "%.*Le", i % 3 ? 1200 : (int)(next_random() % 800), middle);
    compare_floats(text);
    if (isfinite(middle)) strchr(text, 'e')[-1] = '1';
    compare_floats(text);
  }
  static const char *const inputs[] = {"",         " ",     "12 -34 56", "0x1f 017 9", "1.5,2e3,x", "key=value;7",
                                       "ab]c-d 5", "50% 3", "123456789"};
  static const char *const formats[] = {"%d %hhd %ld",     "%i%i%n%i",     "%x %o %hu", "%f,%lf,%c",
                                        "%[^=]=%[a-z];%d", "%[]a-c]%*c%s", "%d%% %u",   "%3d%2s%2c%n",
                                        "%*s %s",          " x%d",         "%4lf%n"};
  for (size_t i = 0; i < COUNT(inputs); i++)
    for (size_t j = 0; j < COUNT(formats); j++) compare_scan(inputs[i], formats[j]);
}
