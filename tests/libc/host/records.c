/* Output and faults, against the layout that abi.h states. */
#include "check.h"
#include <assert.h>

void our___oclkit_printf_deferred(const char *, ...), our___oclkit_fprintf_deferred(FILE *, const char *, ...);

#define OUR_STDERR ((FILE *)3)

/* Each part is the bytes of one padded item, as "text" or "=number". */
static void expect(unsigned stream, const char *const *parts) {
  const struct oclkit_output_record *record = (void *)output;
  const char *next = (const char *)(record + 1);
  for (; *parts; parts++) {
    bool number = **parts == '=';
    CHECK(number ? *(const uint64_t *)next == strtoull(*parts + 1, NULL, 0) : !strcmp(next, *parts), "%s", *parts);
    next += number ? 8 : strlen(*parts) / 8 * 8 + 8;
  }
  CHECK(record->stream == stream && record->size == next - output && state.output_used == record->size, "%u",
        record->size);
  state.output_used = 0;
  memset(output, 0x55, sizeof output);
}

#define EXPECT(stream, ...) expect(stream, (const char *[]){__VA_ARGS__, NULL})

static void *flood(void *index) {
  for (int i = 0; i < 2000; i++) our___oclkit_printf_deferred("%.*s", i % 20, "abcdefghijklmnopqrstuvwxyz");
  return index;
}

void check(void) {
  our___oclkit_printf_deferred("%*.*f %% %s %lx", 9, 2, 1.0, "eight ch", 1L << 40);
  EXPECT(1, "%*.*f %% %s %lx", "=9", "=2", "=0x3ff0000000000000", "eight ch", "=0x10000000000");
  our___oclkit_fprintf_deferred(OUR_STDERR, "%.2s%c", (char[]){'a', 'b'}, 'c');
  EXPECT(2, "%.2s%c", "ab", "=99");
  CHECK(OUR(printf)("%d%%%c!", 50, 0) == 5, "count");
  EXPECT(1, "50%%%c!", "=0");
  OUR(puts)("100%");
  EXPECT(1, "%s\n", "100%");
  OUR(fwrite)("abc", 1, 2, OUR_STDERR);
  EXPECT(2, "%s", "ab");
  OUR(putchar)(0x1e9);
  EXPECT(1, "%c", "=0xe9");

  in_threads(flood);
  CHECK(state.output_lost && state.output_used <= OUTPUT_SIZE && state.output_used > OUTPUT_SIZE - 64, "%u",
        state.output_used);
  for (uint32_t at = 0, size; at != state.output_used; at += size) {
    size = ((struct oclkit_output_record *)(output + at))->size;
    size_t length = *(uint64_t *)(output + at + 16);
    bool whole = size == 32 + length / 8 * 8 && at + size <= state.output_used && strlen(output + at + 24) == length;
    CHECK(whole, "at %u", at);
    if (!whole) break;
  }

  CHECK(FAULT_OF(OUR(__assert_fail)("x > 0", "a.c", 120, NULL)) == OCLKIT_FAULT_ASSERT, "assert");
  CHECK(!strcmp(state.message, "a.c:120: assertion 'x > 0' failed"), "%s", state.message);
  CHECK(FAULT_OF(OUR(exit)(7)) == OCLKIT_FAULT_EXIT && state.status == 7 && !*state.message, "exit");
  if (!setjmp(stopped)) OUR(abort)();
  CHECK(state.fault == OCLKIT_FAULT_EXIT, "the first fault stays");
}
