/* The intrinsics on default characters. */
#include "descriptor.h"

int ENTRY(CharacterCompareScalar1)(const uint8_t *a, const uint8_t *b, size_t a_length, size_t b_length) {
  for (size_t k = 0; k < a_length || k < b_length; k++) {
    const int left = k < a_length ? a[k] : ' ', right = k < b_length ? b[k] : ' ';
    if (left != right) return left < right ? -1 : 1;
  }
  return 0;
}

size_t ENTRY(Index1)(const uint8_t *text, size_t length, const uint8_t *part, size_t part_length, bool back) {
  for (size_t step = 0; step + part_length <= length; step++) {
    const size_t start = back ? length - part_length - step : step;
    if (!ENTRY(CharacterCompareScalar1)(text + start, part, part_length, part_length)) return start + 1;
  }
  return 0;
}

static size_t find(const uint8_t *text, size_t length, const uint8_t *set, size_t set_length, bool back, bool member) {
  for (size_t step = 0; step < length; step++) {
    const size_t k = back ? length - 1 - step : step;
    if ((ENTRY(Index1)(set, set_length, text + k, 1, false) != 0) == member) return k + 1;
  }
  return 0;
}

size_t ENTRY(Scan1)(const uint8_t *text, size_t length, const uint8_t *set, size_t set_length, bool back) {
  return find(text, length, set, set_length, back, true);
}

size_t ENTRY(Verify1)(const uint8_t *text, size_t length, const uint8_t *set, size_t set_length, bool back) {
  return find(text, length, set, set_length, back, false);
}

static int64_t count_blanks(const char *text, int64_t length, bool trailing) {
  int64_t blanks = 0;
  while (blanks < length && text[trailing ? length - 1 - blanks : blanks] == ' ') blanks++;
  return blanks;
}

static void require_default_kind(const Array *text) {
  require_of(text->type, text->type == CHARACTER,
             "on a device, trim, adjustl and adjustr take only default characters");
}

void ENTRY(Trim)(Array *result, const Array *text, WHERE) {
  require_default_kind(text);
  allocate_like(result, text);
  move_all(result, text);
  result->size -= count_blanks(text->base, text->size, true);
}

static void adjust(Array *result, const Array *texts, bool right) {
  require_default_kind(texts);
  allocate_like(result, texts);
  for (int64_t k = 0, count = count_of(texts), length = texts->size; k < count; k++) {
    const char *text = element(texts, k);
    const int64_t blanks = count_blanks(text, length, right);
    for (int64_t i = 0; i < length; i++)
      element(result, k)[i] = text[(i + (right ? length - blanks : blanks)) % length];
  }
}

void ENTRY(Adjustl)(Array *result, const Array *texts, WHERE) { adjust(result, texts, false); }
void ENTRY(Adjustr)(Array *result, const Array *texts, WHERE) { adjust(result, texts, true); }

void ENTRY(Repeat)(Array *result, const Array *text, int64_t copies, WHERE) {
  require(copies >= 0, "repeat was given a negative number of copies");
  result->size = copies * text->size;
  allocate(result);
  for (int64_t k = 0; k < result->size; k++) result->base[k] = text->base[k % text->size];
}
