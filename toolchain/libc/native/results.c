/* The host's versions of these return one static result to all threads. Here each index has its own. */
#define _GNU_SOURCE 1
#include <float.h>
#include <stdlib.h>
#include <time.h>

static __thread struct tm parts;

struct tm *gmtime(const time_t *time) { return gmtime_r(time, &parts); }

struct tm *localtime(const time_t *time) {
  tzset();
  return localtime_r(time, &parts);
}

char *asctime(const struct tm *time) {
  static __thread char text[26];
  return asctime_r(time, text);
}

char *ctime(const time_t *time) { return localtime(time) ? asctime(&parts) : NULL; }

char *ecvt(double value, int count, int *point, int *negative) {
  static __thread char digits[DBL_DECIMAL_DIG + 3];
  return ecvt_r(value, count, point, negative, digits, sizeof digits) == 0 ? digits : NULL;
}

char *fcvt(double value, int count, int *point, int *negative) {
  static __thread char digits[DBL_MAX_10_EXP + DBL_DECIMAL_DIG + 3];
  return fcvt_r(value, count, point, negative, digits, sizeof digits) == 0 ? digits : NULL;
}
