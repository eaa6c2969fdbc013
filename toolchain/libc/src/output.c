/* Output that needs no formatting on the device. */
#include "output.h"
#include "conversion.h"
#include <errno.h>
#include <string.h>

char *__oclkit_reserve(unsigned stream, size_t size) {
  struct oclkit_state_header *state = __oclkit_state();
  size += sizeof(struct oclkit_output_record);
  if (__atomic_load_n(&state->output_lost, __ATOMIC_RELAXED)) return NULL;
  if (size <= __oclkit_output_size()) {
    uint32_t offset = __atomic_fetch_add(&state->output_used, (uint32_t)size, __ATOMIC_RELAXED);
    if (offset + size <= __oclkit_output_size()) {
      struct oclkit_output_record *record = (void *)((char *)__oclkit_output() + offset);
      record->size = size;
      record->stream = stream;
      return (char *)(record + 1);
    }
    /* Everyone fails until the first to overshoot has come back, and that one has the smallest offset. */
    __atomic_fetch_min(&state->output_used, offset, __ATOMIC_RELAXED);
  }
  __atomic_store_n(&state->output_lost, 1, __ATOMIC_RELAXED);
  return NULL;
}

typedef union {
  char text[8];
  uint64_t number;
} Word;

/* These append to a record's body, or only measure while it is null, and return its new size. */
static size_t put_text(char *body, size_t size, const char *text, size_t length) {
  if (body) {
    for (size_t i = 0; i < length; i++) body[size + i] = text[i];
    body[size + length] = 0;
  }
  return size + padded(length + 1);
}

static size_t put_number(char *body, size_t size, uint64_t number) {
  if (body) *(uint64_t *)(body + size) = number;
  return size + sizeof number;
}

NOINLINE char *__oclkit_start_printf(size_t size) { return __oclkit_reserve(1, size); }

NOINLINE char *__oclkit_start_fprintf(FILE *stream, size_t size) {
  return stream_number(stream) ? __oclkit_reserve(stream_number(stream), size) : NULL;
}

NOINLINE size_t __oclkit_text_length(const char *text, long precision) {
  if (!text) return (size_t)precision < sizeof NULL_TEXT - 1 ? 0 : sizeof NULL_TEXT - 1;
  return bounded_length(text, precision);
}

NOINLINE void __oclkit_put_text(char *place, const char *text, size_t length) {
  if (text)
    put_text(place, 0, text, length);
  else
    put_number(place, 0, length ? (Word){NULL_TEXT}.number : 0);
}

static NOINLINE size_t put_call(char *body, const char *format, size_t format_length, va_list list) {
  va_list arguments;
  va_copy(arguments, list);
  size_t size = put_text(body, 0, format, format_length);
  while (*format) {
    if (*format++ != '%') continue;
    Conversion c = read_conversion(&format, &arguments);
    if (c.width_given) size = put_number(body, size, c.width);
    if (c.precision_given) size = put_number(body, size, c.precision);
    if (c.letter == 's') {
      size_t length;
      const char *text = read_text(c, &arguments, &length);
      size = put_text(body, size, text, length);
    } else if (c.letter == 'n') {
      __oclkit_fail_with(OCLKIT_FAULT_TRAP, "printf: %n works on a device only where the call's result is used");
    } else if (c.letter != '%') {
      size = put_number(body, size, read_number(c, &arguments));
    }
  }
  va_end(arguments);
  return size;
}

static void defer(unsigned stream, const char *format, va_list arguments) {
  if (!stream) return;
  size_t length = bounded_length(format, SIZE_MAX);
  char *body = __oclkit_reserve(stream, put_call(NULL, format, length, arguments));
  if (body) put_call(body, format, length, arguments);
}

void __oclkit_printf_deferred(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  defer(1, format, arguments);
  va_end(arguments);
}

void __oclkit_fprintf_deferred(FILE *stream, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  defer(stream_number(stream), format, arguments);
  va_end(arguments);
}

/* A format of up to 7 characters, as the word that a record holds. */
#define SHORT_FORMAT(a, b, c) ((a) | (b) << 8 | (c) << 16)

static NOINLINE int write_text(FILE *stream, uint64_t format, const char *text, size_t length) {
  if (!stream_number(stream)) return errno = EBADF, EOF;
  char *body = __oclkit_reserve(stream_number(stream), sizeof format + padded(length + 1));
  if (body) put_text(body, put_number(body, 0, format), text, length);
  return 1;
}

static NOINLINE int write_byte(FILE *stream, unsigned char byte) {
  if (!stream_number(stream)) return errno = EBADF, EOF;
  char *body = __oclkit_reserve(stream_number(stream), 2 * sizeof(uint64_t));
  if (body) put_number(body, put_number(body, 0, SHORT_FORMAT('%', 'c', 0)), byte);
  return byte;
}

int puts(const char *text) {
  size_t length = strlen(text);
  write_text(stdout, SHORT_FORMAT('%', 's', '\n'), text, length);
  return length + 1;
}

size_t fwrite(const void *data, size_t size, size_t count, FILE *stream) {
  const char *bytes = data;
  for (size_t left = size * count, length; left; bytes += length, left -= length) {
    length = bounded_length(bytes, left);
    if ((length ? write_text(stream, SHORT_FORMAT('%', 's', 0), bytes, length) : write_byte(stream, 0)) == EOF)
      return 0;
    length += !length;
  }
  return size ? count : 0;
}

int fputs(const char *text, FILE *stream) { return write_text(stream, SHORT_FORMAT('%', 's', 0), text, strlen(text)); }
int fputc(int c, FILE *stream) { return write_byte(stream, c); }
int putc(int c, FILE *stream) { return write_byte(stream, c); }
int putc_unlocked(int c, FILE *stream) { return write_byte(stream, c); }
int putchar(int c) { return write_byte(stdout, c); }
int putchar_unlocked(int c) { return write_byte(stdout, c); }

/* The streams have no buffer to control and no error to remember. */
int fflush(UNUSED FILE *stream) { return 0; }
int setvbuf(UNUSED FILE *stream, UNUSED char *buffer, UNUSED int mode, UNUSED size_t size) { return 0; }
void setbuf(UNUSED FILE *stream, UNUSED char *buffer) {}
void setlinebuf(UNUSED FILE *stream) {}
int ferror(UNUSED FILE *stream) { return 0; }
void clearerr(UNUSED FILE *stream) {}
