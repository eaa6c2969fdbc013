/* Follows a format while a statement writes its items. */
#include "output.h"

static NOINLINE int peek(Output *output) {
  while (output->at < output->length && output->format[output->at] == ' ') output->at++;
  require_output(output->at < output->length, "a format lacks its last parenthesis");
  return lower_case(output->format[output->at]);
}

static bool take(Output *output, char wanted) { return peek(output) == wanted && ++output->at; }

/* -1 if there is none. */
static NOINLINE int take_number(Output *output) {
  int number = is_digit(peek(output)) ? 0 : -1;
  while (is_digit(peek(output))) number = (number * 10 + output->format[output->at++] - '0') & 0xffffff;
  return number;
}

static void put_quoted(Output *output, char quote) {
  for (;; __oclkit_fortran_put(output, output->format[output->at++], 1)) {
    require_output(output->at + 1 < output->length, "a format lacks a quotation mark");
    if (output->format[output->at] == quote && output->format[++output->at] != quote) return;
  }
}

static void take_edit(Output *output, int letter, int repeats) {
  if (letter == 'e') letter = take(output, 's') ? 's' : take(output, 'n') ? 'n' : 'e';
  const int width = take_number(output), digits = take(output, '.') ? take_number(output) : -1;
  require_output(width >= 0 || letter == 'a',
                 "a format has an edit descriptor that a device lacks, or one with no width");
  const bool has_exponent = (letter == 'e' || letter == 's' || letter == 'n' || letter == 'g') && take(output, 'e');
  output->edit = (Edit){(char)letter, width, digits, has_exponent ? take_number(output) : -1};
  output->repeats = repeats - 1, output->has_edits = true;
}

static void open_group(Output *output, int start, int repeats) {
  require_output(output->depth < DEEPEST_GROUP, "a format on a device can have at most 8 levels of parentheses");
  if (output->depth <= 1) output->reversion = output->depth == 0 ? output->at : start;
  output->groups[output->depth].start = output->at, output->groups[output->depth++].repeats = repeats;
}

static void close_group(Output *output) {
  if (output->depth == 1) {
    require_output(output->has_edits, "a format has no edit descriptor for an item");
    __oclkit_fortran_end_record(output);
    output->at = output->reversion, output->has_edits = false;
  } else if (--output->groups[output->depth - 1].repeats > 0) {
    output->at = output->groups[output->depth - 1].start;
  } else {
    output->depth--;
  }
}

static void tabulate(Output *output) {
  const int direction = take(output, 'l') ? -1 : take(output, 'r');
  const int count = take_number(output);
  output->position = direction ? output->position + direction * count : output->start + count - 1;
  if (output->position < output->start) output->position = output->start;
}

NOINLINE void __oclkit_fortran_follow(Output *output, bool has_item) {
  if (output->repeats > 0) return (void)output->repeats--;
  for (;;) {
    const int start = output->at, sign = take(output, '-') ? -1 : 1;
    const int number = take(output, '*') ? INT32_MAX : take_number(output), count = number < 0 ? 1 : number;
    const int letter = peek(output);
    output->at++;
    require_output(output->depth > 0 || letter == '(', "a format must start with a parenthesis");
    switch (letter) {
    case ',': break;
    case '(': open_group(output, start, count); break;
    case ')':
      if (output->depth == 1 && !has_item) return;
      close_group(output);
      break;
    case ':':
      if (!has_item) return;
      break;
    case '/':
      for (int left = count; left > 0; left--) __oclkit_fortran_end_record(output);
      break;
    case '\'':
    case '"': put_quoted(output, (char)letter); break;
    case 'h':
      require_output(output->at + count < output->length, "a format ends inside its text");
      put_all(output, output->format + output->at, count), output->at += count;
      break;
    case '$': output->advances = false; break;
    case 'x': output->position += count; break;
    case 't': tabulate(output); break;
    case 'p': output->scale = sign * number; break;
    case 's':
      if (!(output->shows_plus = take(output, 'p'))) take(output, 's');
      break;
    default:
      if (has_item) take_edit(output, letter, count);
      return;
    }
  }
}
