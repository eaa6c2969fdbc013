/* The statements `print` and `write`, and their records. */
#include "output.h"
#include "descriptor.h"

static void send(Output *output) {
  fwrite(output->text, 1, output->end, output->unit == 0 ? stderr : stdout);
  output->start -= output->end, output->position -= output->end, output->end = 0;
}

NOINLINE void __oclkit_fortran_put(Output *output, char character, int64_t count) {
  require(output->position >= 0, "a format moves too far back in a long line");
  while (count > 0) {
    const bool is_gap = output->end < output->position;
    if (output->end == output->capacity && output->position >= output->end) {
      require(output->unit >= 0, "a 'write' goes past the end of its string");
      send(output);
    }
    output->text[is_gap ? output->end : output->position++] = is_gap ? ' ' : character;
    output->end += is_gap || output->position > output->end;
    count -= !is_gap;
  }
}

NOINLINE void __oclkit_fortran_end_record(Output *output) {
  output->position = output->end;
  if (output->unit >= 0) {
    __oclkit_fortran_put(output, '\n', 1);
    output->start = output->end;
    return;
  }
  __oclkit_fortran_put(output, ' ', output->capacity - output->end);
  output->text += output->record_stride, output->position = output->end = 0;
  if (--output->records_left == 0) output->capacity = 0;
}

static Output *begin(int unit, const char *format, size_t length, const Array *formats) {
  Output *output = __oclkit_temporary(sizeof *output);
  __builtin_memset(output, 0, offsetof(Output, groups));
  output->text = output->line, output->capacity = LINE_ROOM, output->unit = unit, output->advances = true;
  output->format = formats ? formats->base : format;
  output->length = formats ? formats->size * count_of(formats) : (int64_t)length;
  return output;
}

static Output *begin_external(int unit, const char *format, size_t length, const Array *formats) {
  require_of(unit, unit == 0 || unit == 6, "a device can write only to the standard units, 6 and 0, or to a string");
  return begin(unit, format, length, formats);
}

static Output *into(Output *output, char *text, int64_t size, int64_t records, int64_t stride) {
  output->text = text, output->capacity = size, output->records_left = records, output->record_stride = stride;
  return output;
}

static Output *into_array(Output *output, const Array *strings) {
  require_of(strings->rank, strings->rank <= 1, "a device cannot write to strings in several dimensions");
  return into(output, strings->base, strings->size, count_of(strings), strings->rank ? strings->dim[0].stride : 0);
}

#define SCRATCH UNUSED void *scratch, UNUSED size_t scratch_size, WHERE
#define FORMAT const char *format, size_t length, const Array *formats

Output *ENTRY(ioBeginExternalListOutput)(int unit, WHERE) { return begin_external(unit, NULL, 0, NULL); }
Output *ENTRY(ioBeginFlush)(int unit, WHERE) {
  Output *output = begin_external(unit, NULL, 0, NULL);
  return output->advances = false, output;
}
Output *ENTRY(ioBeginExternalFormattedOutput)(FORMAT, int unit, WHERE) {
  return begin_external(unit, format, length, formats);
}
Output *ENTRY(ioBeginInternalListOutput)(char *text, size_t size, SCRATCH) {
  return into(begin(-1, NULL, 0, NULL), text, size, 1, 0);
}
Output *ENTRY(ioBeginInternalFormattedOutput)(char *text, size_t size, FORMAT, SCRATCH) {
  return into(begin(-1, format, length, formats), text, size, 1, 0);
}
Output *ENTRY(ioBeginInternalArrayListOutput)(const Array *strings, SCRATCH) {
  return into_array(begin(-1, NULL, 0, NULL), strings);
}
Output *ENTRY(ioBeginInternalArrayFormattedOutput)(const Array *strings, FORMAT, SCRATCH) {
  return into_array(begin(-1, format, length, formats), strings);
}

bool ENTRY(ioSetAdvance)(Output *output, const char *word, UNUSED size_t length) {
  return output->advances = lower_case(word[0]) == 'y', true;
}

NOINLINE int ENTRY(ioEndIoStatement)(Output *output) {
  if (output->format) __oclkit_fortran_follow(output, false);
  if (output->advances)
    __oclkit_fortran_end_record(output);
  else if (output->position > output->end)
    output->position--, __oclkit_fortran_put(output, ' ', 1);
  if (output->unit >= 0) send(output);
  return 0;
}

/* The next item's edit descriptor. In a list, only two strings have no blank between them. */
static NOINLINE Edit next_edit(Output *output, char letter, int width) {
  if (output->format) return __oclkit_fortran_follow(output, true), output->edit;
  __oclkit_fortran_put(output, ' ', letter != 'a' || !output->follows_text);
  output->follows_text = letter == 'a';
  return (Edit){letter, width, -1, -1};
}

static NOINLINE bool put_integer(Output *output, int64_t value, int size) {
  const int width = size == 1 ? 4 : size == 2 ? 6 : size == 4 ? 11 : 20;
  return __oclkit_fortran_integer(output, next_edit(output, 'i', width), value, size), true;
}

static NOINLINE bool put_real(Output *output, double value, int size) {
  return __oclkit_fortran_real(output, next_edit(output, LISTED, -1), value, size), true;
}

static bool put_complex(Output *output, double real, double imaginary, int size) {
  if (output->format) return put_real(output, real, size), put_real(output, imaginary, size);
  return next_edit(output, LISTED, -1), __oclkit_fortran_listed_complex(output, real, imaginary, size), true;
}

NOINLINE bool ENTRY(ioOutputAscii)(Output *output, const char *text, size_t size) {
  const Edit edit = next_edit(output, 'a', -1);
  require(edit.letter == 'a' || edit.letter == 'g', "a format has no 'A' for a string");
  const int64_t length = (int64_t)size, width = edit.width > 0 ? edit.width : length;
  __oclkit_fortran_put(output, ' ', width - length);
  return put_all(output, text, width < length ? width : length), true;
}

NOINLINE bool ENTRY(ioOutputLogical)(Output *output, bool value) {
  const Edit edit = next_edit(output, 'l', 1);
  require(edit.letter == 'l' || edit.letter == 'g', "a format has no 'L' for a logical value");
  __oclkit_fortran_put(output, ' ', edit.width - 1);
  return __oclkit_fortran_put(output, value ? 'T' : 'F', 1), true;
}

bool ENTRY(ioOutputInteger8)(Output *output, int8_t value) { return put_integer(output, value, 1); }
bool ENTRY(ioOutputInteger16)(Output *output, int16_t value) { return put_integer(output, value, 2); }
bool ENTRY(ioOutputInteger32)(Output *output, int32_t value) { return put_integer(output, value, 4); }
bool ENTRY(ioOutputInteger64)(Output *output, int64_t value) { return put_integer(output, value, 8); }
bool ENTRY(ioOutputReal32)(Output *output, float value) { return put_real(output, value, 4); }
bool ENTRY(ioOutputReal64)(Output *output, double value) { return put_real(output, value, 8); }
bool ENTRY(ioOutputComplex32)(Output *output, float x, float y) { return put_complex(output, x, y, 4); }
bool ENTRY(ioOutputComplex64)(Output *output, double x, double y) { return put_complex(output, x, y, 8); }

bool ENTRY(ioOutputDescriptor)(Output *output, const Array *array) {
  const int type = array->type;
  const bool is_floating = type == REAL4 || type == REAL8 || type == COMPLEX4 || type == COMPLEX8;
  require_of(type, is_floating || type == CHARACTER || is_logical(type) || (type < REAL2 && array->size <= 8),
             "a device cannot write values of this type");
  for (int64_t k = 0, count = count_of(array); k < count; k++) {
    const void *at = element(array, k);
    if (type == CHARACTER)
      ENTRY(ioOutputAscii)(output, at, array->size);
    else if (is_logical(type))
      ENTRY(ioOutputLogical)(output, integer_at(array, k));
    else if (type == REAL4)
      put_real(output, *(const float *)at, 4);
    else if (type == REAL8)
      put_real(output, *(const double *)at, 8);
    else if (type == COMPLEX4)
      put_complex(output, *(const float *)at, ((const float *)at)[1], 4);
    else if (type == COMPLEX8)
      put_complex(output, *(const double *)at, ((const double *)at)[1], 8);
    else
      put_integer(output, integer_at(array, k), (int)array->size);
  }
  return true;
}
