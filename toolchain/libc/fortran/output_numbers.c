/* Numbers, as each edit descriptor writes them. */
#include "output.h"

#include <math.h>

enum { MOST_DIGITS = 60, FIELD_ROOM = 400 };

typedef struct {
  int length;
  char text[FIELD_ROOM];
} Field;

static void add(Field *field, char character) { field->text[field->length++] = character; }

static NOINLINE void add_digits(Field *field, uint64_t value, unsigned base, int least) {
  int count = 0;
  for (uint64_t rest = value; rest || count < least; rest /= base) count++;
  for (int k = count; k-- > 0; value /= base)
    field->text[field->length + k] = (char)(value % base + (value % base < 10 ? '0' : 'A' - 10));
  field->length += count;
}

/* A width of 0 is the least that will do. The zero in front of a point is the first thing to go. */
static NOINLINE void put_field(Output *output, char sign, const Field *field, int width) {
  const int needed = field->length + (sign != 0);
  const int spared =
      field->length > 2 && field->text[0] == '0' && field->text[1] == '.' && width >= 0 && needed > width;
  if (width > 0 && needed - spared > width) return __oclkit_fortran_put(output, '*', width);
  __oclkit_fortran_put(output, ' ', width - needed);
  __oclkit_fortran_put(output, sign, sign != 0);
  put_all(output, field->text + spared, field->length - spared);
}

static char sign_of(const Output *output, bool is_negative) { return is_negative ? '-' : output->shows_plus ? '+' : 0; }

NOINLINE void __oclkit_fortran_integer(Output *output, Edit edit, int64_t value, int size) {
  const unsigned base = edit.letter == 'b' ? 2 : edit.letter == 'o' ? 8 : edit.letter == 'z' ? 16 : 10;
  require_output(base != 10 || edit.letter == 'i' || edit.letter == 'g', "a format has no 'I' for an integer");
  require_output(edit.digits <= 64, "a device writes at most 64 digits of an integer");
  const uint64_t bits = base != 10 ? value & -1UL >> (64 - 8 * size) : value < 0 ? -(uint64_t)value : (uint64_t)value;
  Field field;
  field.length = 0;
  add_digits(&field, bits, base, edit.digits < 0 || edit.letter == 'g' ? 1 : edit.digits);
  if (field.length == 0) return __oclkit_fortran_put(output, ' ', edit.width ? edit.width : 1);
  put_field(output, base == 10 ? sign_of(output, value < 0) : 0, &field, edit.width);
}

static NOINLINE void print(Field *field, char letter, int precision, uint64_t bits) {
  field->length =
      snprintf(field->text, FIELD_ROOM, letter == 'e' ? "%#.*e" : "%#.*f", precision, double_from_bits(bits));
}

/* Leaves the digits alone, and returns the power of ten that the first is worth. */
static NOINLINE int round_to(Field *field, int digits, uint64_t bits) {
  print(field, 'e', digits - 1, bits);
  int power = 0;
  for (int k = digits + 3; k < field->length; k++) power = 10 * power + field->text[k] - '0';
  for (int k = 1; k < digits; k++) field->text[k] = field->text[k + 1];
  return field->text[digits + 2] == '-' ? -power : power;
}

/* Returns false if the exponent does not fit. */
static bool with_exponent(Field *field, Edit edit, int scale, uint64_t bits) {
  require_output(-edit.digits < scale && scale < edit.digits + 2, "a format's scale factor is out of range");
  const int digits = scale > 0 ? edit.digits + 1 : edit.digits + scale;
  Field rounded;
  const int first = round_to(&rounded, digits, bits), power = bits ? first + 1 - scale : 0,
            size = power < 0 ? -power : power;
  field->length = 0;
  for (int k = scale > 0 ? 0 : scale - 1; k < digits; k++) {
    add(field, k < 0 ? '0' : rounded.text[k]);
    if (k == scale - 1) add(field, '.');
  }
  if (edit.exponent_digits >= 0 || size < 100) add(field, edit.letter == 'd' ? 'D' : 'E');
  add(field, power < 0 ? '-' : '+');
  const int before = field->length;
  add_digits(field, size, 10, edit.exponent_digits < 0 ? 2 : edit.exponent_digits ? edit.exponent_digits : 1);
  return edit.exponent_digits <= 0 || field->length - before == edit.exponent_digits;
}

static void name_special(Field *field, bool is_nan, int width) {
  const char *name = is_nan ? "NaN" : width >= 8 || width < 0 ? "Infinity" : "Inf";
  for (field->length = 0; *name; name++) add(field, *name);
}

/* Returns how many blanks follow the number, or -1 if it does not fit. */
static NOINLINE int spell(Field *field, Edit edit, int scale, uint64_t bits) {
  const bool is_listed = edit.letter == LISTED;
  if (edit.letter == 'g' || is_listed) {
    const int power = round_to(field, edit.digits, bits);
    if (-1 <= power && power < edit.digits)
      return print(field, 'f', edit.digits - 1 - power, bits), edit.exponent_digits < 0 ? 4 : edit.exponent_digits + 2;
  }
  edit.digits -= is_listed;
  if (edit.letter == 'n') {
    const int power = round_to(field, 17, bits);
    const int rounded = round_to(field, edit.digits + (power % 3 + 3) % 3 + 1, bits);
    /* The next power of ten has another number of digits before the point. */
    if (rounded != power) bits = double_bits(pow(10, rounded));
    scale = (rounded % 3 + 3) % 3 + 1;
    edit.digits += scale - 1;
  }
  if (edit.letter != 'f') return with_exponent(field, edit, is_listed || edit.letter == 's' ? 1 : scale, bits) - 1;
  require_output(scale == 0, "a device cannot write 'F' with a scale factor; put '0P' before it");
  return print(field, 'f', edit.digits, bits), 0;
}

static Edit listed(int size) { return size == 4 ? (Edit){LISTED, 16, 9, 2} : (Edit){LISTED, 25, 17, 3}; }

NOINLINE void __oclkit_fortran_real(Output *output, Edit edit, double value, int size) {
  const uint64_t bits = double_bits(value) << 1 >> 1, infinity = 0x7ffUL << 52;
  const char sign = bits > infinity ? 0 : sign_of(output, double_bits(value) != bits);
  if (edit.letter == LISTED) edit = listed(size);
  if (edit.letter == 'g' && edit.digits < 0) edit.digits = listed(size).digits;
  if (edit.width == 0 && edit.letter != 'f' && edit.exponent_digits < 0) edit.exponent_digits = 0;
  require_output((edit.letter >= 'd' && edit.letter <= 'g') || edit.letter == 's' || edit.letter == 'n' ||
                     edit.letter == LISTED,
                 "a format has no 'F', 'E' or 'G' for a real number");
  require_output(edit.digits >= (edit.letter == 'g') && edit.digits <= MOST_DIGITS &&
                     edit.exponent_digits <= MOST_DIGITS,
                 "a format must give a real number's digits, and on a device at most 60");
  Field field;
  if (bits >= infinity) {
    name_special(&field, bits > infinity, edit.width - (edit.width > 0 && sign));
    return put_field(output, sign, &field, edit.width);
  }
  const int blanks = spell(&field, edit, output->scale, bits);
  if (edit.width == 0) return put_field(output, sign, &field, edit.letter == 'f' ? 0 : -1);
  const int least = field.length + (sign != 0) - (field.text[0] == '0' && field.length > 2);
  if (blanks < 0 || least > edit.width - blanks) return __oclkit_fortran_put(output, '*', edit.width);
  put_field(output, sign, &field, edit.width - blanks);
  __oclkit_fortran_put(output, ' ', blanks);
}

NOINLINE void __oclkit_fortran_listed_complex(Output *output, double real, double imaginary, int size) {
  Edit edit = listed(size);
  edit.letter = 'g';
  Field all, part;
  all.length = 0;
  for (int nth = 0; nth < 2; nth++) {
    const uint64_t given = double_bits(nth ? imaginary : real), bits = given << 1 >> 1, infinity = 0x7ffUL << 52;
    bits >= infinity ? name_special(&part, bits > infinity, 0) : (void)spell(&part, edit, 1, bits);
    add(&all, nth ? ',' : '(');
    if (given != bits && bits <= infinity) add(&all, '-');
    for (int k = 0; k < part.length; k++) add(&all, part.text[k]);
  }
  add(&all, ')');
  put_field(output, 0, &all, 2 * listed(size).width + 3);
}
