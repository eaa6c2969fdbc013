/* sscanf. A device has no stream to read. */
#include "conversion.h"
#include <stdio.h>
#include <stdlib.h>

/* Whether the set that starts after a '[' admits c. Leaves the format after the ']'. */
static bool in_set(const char **format, unsigned char c) {
  bool negated = **format == '^', found = false;
  const char *item = *format + negated;
  do {
    bool range = item[1] == '-' && item[2] && item[2] != ']' && (unsigned char)*item <= (unsigned char)item[2];
    found |= c >= (unsigned char)*item && c <= (unsigned char)item[2 * range];
    item += 1 + 2 * range;
  } while (*item && *item != ']');
  *format = item + (*item != 0);
  return found != negated;
}

/* These return how much of the input matched. The result is null where '*' discards it. */
static size_t scan_text(const char *input, const char **format, char letter, size_t width, char *result) {
  const char *set = *format;
  size_t length = 0;
  for (; length < width && input[length]; length++) {
    *format = set;
    if (letter == '[' ? !in_set(format, input[length]) : letter == 's' && is_space(input[length])) break;
    if (result) result[length] = input[length];
  }
  if (result && length && letter != 'c') result[length] = 0;
  return length;
}

static size_t scan_number(const char *input, char letter, size_t width, int size, void *result) {
  char field[64], *end;
  if (width < sizeof field) {
    field[scan_text(input, &input, 'c', width, field)] = 0;
    input = field;
  }
  uint64_t value;
  int base = letter == 'i' ? 0 : letter == 'o' ? 8 : letter == 'd' || letter == 'u' ? 10 : 16;
  if (!is_floating(letter))
    value = letter == 'd' || letter == 'i' ? (uint64_t)strtol(input, &end, base) : strtoul(input, &end, base);
  else
    value = __oclkit_parse_float(input, &end, size == 4 ? 24 : 53);
  size_t length = end - input;
  if (length > width)
    __oclkit_fail_with(OCLKIT_FAULT_TRAP, "sscanf: a device cannot cut a number at a width of 64 or more");
  if (result && length && is_floating(letter) && size == 4)
    *(float *)result = float_from_bits(value);
  else if (result && length)
    store_integer(result, letter == 'p' ? 8 : size, value);
  return length;
}

NOINLINE int vsscanf(const char *start, const char *format, va_list arguments) {
  const char *input = start;
  int assigned = 0;
  while (*format) {
    char letter = *format++;
    bool literal = letter != '%' || *format == '%';
    if (is_space(letter) || (literal && letter == '%' && format++))
      while (is_space(*input)) input++;
    if (is_space(letter)) continue;
    if (literal) {
      if (*input != letter) return *input || assigned ? assigned : EOF;
      input++;
      continue;
    }
    bool discard = *format == '*';
    format += discard;
    size_t width = read_count(&format);
    int size = read_size(&format);
    letter = *format++;
    bool text = is_among(letter, LETTER('c') | LETTER('s') | LETTER('['));
    bool known = text                  ? size == 4 && (letter != '[' || *format)
                 : is_floating(letter) ? size < 16
                                       : is_among(letter, INTEGER_LETTERS);
    if (!known)
      __oclkit_fail_with(OCLKIT_FAULT_TRAP,
                         "sscanf: a conversion is invalid, or needs the host (long double, wide text, %m, %N$)");
    void *result = discard ? NULL : va_arg(arguments, void *);
    if (letter == 'n') {
      if (result) store_integer(result, size, input - start);
      continue;
    }
    if (!text || letter == 's')
      while (is_space(*input)) input++;
    if (!*input) return assigned ? assigned : EOF;
    if (!width) width = letter == 'c' ? 1 : SIZE_MAX;
    size_t length =
        text ? scan_text(input, &format, letter, width, result) : scan_number(input, letter, width, size, result);
    if (!length) break;
    input += length;
    assigned += !discard;
  }
  return assigned;
}

int sscanf(const char *input, const char *format, ...) { FORWARD(format, vsscanf, input); }
