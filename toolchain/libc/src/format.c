/* printf's conversions, except for floating point. */
#include "format.h"
#include <errno.h>

NOINLINE void __oclkit_put(Sink *sink, char c, long count) {
  if (count <= 0) return;
  bool escaped = sink->escape && (c == '%' || !c);
  size_t at = sink->length + sink->escapes;
  for (long i = 0; i < count << escaped && at < sink->capacity; i++)
    sink->text[at++] = !escaped ? c : i % 2 && !c ? 'c' : '%';
  sink->length += count;
  if (escaped) sink->escapes += count;
  if (!c) sink->nuls += count;
}

NOINLINE long __oclkit_open_field(Sink *sink, const Conversion *c, uint32_t prefix, long length) {
  long padding = c->width - length - (prefix ? 4 - __builtin_clz(prefix) / 8 : 0);
  bool left = has_flag(c, '-'), zeros = has_flag(c, '0');
  __oclkit_put(sink, ' ', left || zeros ? 0 : padding);
  for (; prefix; prefix >>= 8) put(sink, prefix);
  __oclkit_put(sink, '0', !left && zeros ? padding : 0);
  return left ? padding : 0;
}

static void format_text(Sink *sink, Conversion *c, const char *text, size_t length) {
  c->flags &= ~FLAG('0');
  long trailing = __oclkit_open_field(sink, c, 0, length);
  for (size_t i = 0; i < length; i++) put(sink, text[i]);
  __oclkit_put(sink, ' ', trailing);
}

static void format_integer(Sink *sink, Conversion *c, uint64_t value) {
  bool pointer = c->letter == 'p', is_signed = c->letter == 'd' || c->letter == 'i';
  int unused = pointer || c->size >= 8 ? 0 : 64 - 8 * c->size;
  value <<= unused;
  bool negative = is_signed && (int64_t)value < 0;
  value = (negative ? -value : value) >> unused;

  char kind = pointer ? 'x' : c->letter | 32;
  unsigned base = kind == 'x' ? 16 : kind == 'o' ? 8 : kind == 'b' ? 2 : 10;
  uint32_t prefix =
      value && (pointer || has_flag(c, '#')) && (kind == 'x' || kind == 'b') ? '0' | cased(c, kind) << 8 : 0;
  if (is_signed || pointer) prefix = with_sign(c, negative, prefix);

  char digits[64];
  long count = 0;
  for (; value; value /= base) digits[count++] = digit_character(c, value % base);
  long length = c->precision < 0 ? 1 : c->precision, least = count + (base == 8 && has_flag(c, '#'));
  if (length < least) length = least;
  if (c->precision >= 0) c->flags &= ~FLAG('0');
  long trailing = __oclkit_open_field(sink, c, prefix, length);
  __oclkit_put(sink, '0', length - count);
  while (count) put(sink, digits[--count]);
  __oclkit_put(sink, ' ', trailing);
}

static void convert(Sink *sink, Conversion *c, va_list *arguments) {
  if (c->letter == 's') {
    size_t length;
    const char *text = read_text(*c, arguments, &length);
    format_text(sink, c, text, length);
  } else if (c->letter == 'n') {
    store_integer(va_arg(*arguments, void *), c->size, sink->length);
  } else if (c->letter == '%') {
    put(sink, '%');
  } else {
    uint64_t value = read_number(*c, arguments);
    char byte = value;
    if (is_floating(c->letter))
      __oclkit_format_double(sink, c, value);
    else if (c->letter == 'c')
      format_text(sink, c, &byte, 1);
    else if (c->letter == 'p' && !value)
      format_text(sink, c, "(nil)", 5);
    else
      format_integer(sink, c, value);
  }
}

NOINLINE int __oclkit_format(Sink *sink, const char *format, va_list list) {
  va_list arguments;
  va_copy(arguments, list);
  while (*format) {
    char next = *format++;
    if (next != '%') {
      put(sink, next);
      continue;
    }
    Conversion c = read_conversion(&format, &arguments);
    if (c.width < 0) {
      c.flags |= FLAG('-');
      c.width = -(unsigned)c.width;
    }
    convert(sink, &c, &arguments);
  }
  va_end(arguments);
  return sink->length > INT32_MAX ? (errno = EOVERFLOW, -1) : (int)sink->length;
}
