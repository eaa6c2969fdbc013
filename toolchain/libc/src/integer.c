/* Integer arithmetic, and integers from text. */
#include "libc.h"
#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <strings.h>

static NOINLINE uint64_t parse(const char *start, char **end, unsigned base, bool is_signed) {
  if (base == 1 || base > 36) return errno = EINVAL, 0;
  const char *text = start;
  while (is_space(*text)) text++;
  bool negative = *text == '-';
  text += negative || *text == '+';
  if ((!base || base == 16) && *text == '0' && lower_case(text[1]) == 'x' && digit_value(text[2]) < 16) {
    base = 16;
    text += 2;
  }
  if (!base) base = *text == '0' ? 8 : 10;
  if (digit_value(*text) >= base) {
    if (end) *end = (char *)start;
    return 0;
  }
  uint64_t value = 0, limit = is_signed ? (uint64_t)LONG_MAX + negative : ULONG_MAX, safe = limit / base;
  bool overflow = false;
  for (unsigned digit; (digit = digit_value(*text)) < base; text++) {
    overflow |= value > safe || value * base > limit - digit;
    value = value * base + digit;
  }
  if (end) *end = (char *)text;
  if (overflow) return errno = ERANGE, limit;
  return negative ? -value : value;
}

long strtol(const char *text, char **end, int base) { return parse(text, end, base, true); }
long long strtoll(const char *text, char **end, int base) { return parse(text, end, base, true); }
intmax_t strtoimax(const char *text, char **end, int base) { return parse(text, end, base, true); }
unsigned long strtoul(const char *text, char **end, int base) { return parse(text, end, base, false); }
unsigned long long strtoull(const char *text, char **end, int base) { return parse(text, end, base, false); }
uintmax_t strtoumax(const char *text, char **end, int base) { return parse(text, end, base, false); }
int atoi(const char *text) { return parse(text, NULL, 10, true); }
long atol(const char *text) { return parse(text, NULL, 10, true); }
long long atoll(const char *text) { return parse(text, NULL, 10, true); }

int abs(int x) { return x < 0 ? -x : x; }
long labs(long x) { return x < 0 ? -x : x; }
long long llabs(long long x) { return x < 0 ? -x : x; }
intmax_t imaxabs(intmax_t x) { return x < 0 ? -x : x; }
div_t div(int a, int b) { return (div_t){a / b, a % b}; }
ldiv_t ldiv(long a, long b) { return (ldiv_t){a / b, a % b}; }
lldiv_t lldiv(long long a, long long b) { return (lldiv_t){a / b, a % b}; }
imaxdiv_t imaxdiv(intmax_t a, intmax_t b) { return (imaxdiv_t){a / b, a % b}; }
int ffs(int x) { return __builtin_ffs(x); }
int ffsl(long x) { return __builtin_ffsl(x); }
int ffsll(long long x) { return __builtin_ffsll(x); }
