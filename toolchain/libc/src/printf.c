/* The printf family where the device has to format: into memory, or for a caller that wants the count. */
#include "format.h"
#include "output.h"
#include <errno.h>
#include <stdlib.h>

/* Measures first, so that the whole call is one record and no other work-item's text comes between. */
NOINLINE int vfprintf(FILE *stream, const char *format, va_list arguments) {
  if (!stream_number(stream)) return errno = EBADF, -1;
  Sink measured = {.escape = true};
  int result = __oclkit_format(&measured, format, arguments);
  size_t length = measured.length + measured.escapes, size = padded(length + 1) + measured.nuls * sizeof(uint64_t);
  char *body = __oclkit_reserve(stream_number(stream), size);
  if (body) {
    for (size_t i = length / 8; i < size / 8; i++) ((uint64_t *)body)[i] = 0;
    __oclkit_format(&(Sink){body, length, .escape = true}, format, arguments);
  }
  return result;
}

int vsnprintf(char *text, size_t size, const char *format, va_list arguments) {
  Sink sink = {text, .capacity = size ? size - 1 : 0};
  int result = __oclkit_format(&sink, format, arguments);
  if (size) text[sink.length < sink.capacity ? sink.length : sink.capacity] = 0;
  return result;
}

int vasprintf(char **text, const char *format, va_list arguments) {
  int length = __oclkit_format(&(Sink){0}, format, arguments);
  if (length < 0) return length;
  *text = malloc(length + 1UL);
  return vsprintf(*text, format, arguments);
}

int vprintf(const char *format, va_list arguments) { return vfprintf(stdout, format, arguments); }
int vsprintf(char *text, const char *format, va_list arguments) { return vsnprintf(text, SIZE_MAX, format, arguments); }

int printf(const char *format, ...) { FORWARD(format, vfprintf, stdout); }
int fprintf(FILE *stream, const char *format, ...) { FORWARD(format, vfprintf, stream); }
int sprintf(char *text, const char *format, ...) { FORWARD(format, vsprintf, text); }
int snprintf(char *text, size_t size, const char *format, ...) { FORWARD(format, vsnprintf, text, size); }
int asprintf(char **text, const char *format, ...) { FORWARD(format, vasprintf, text); }
