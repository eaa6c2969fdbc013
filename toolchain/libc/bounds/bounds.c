/* What the checks of -fsanitize=bounds call, in every image. */
#include "format/abi.h"

__attribute__((noreturn)) void __oclkit_fail_with(unsigned fault, const char *message);
int __oclkit_find_buffer(uint64_t pointer, struct oclkit_address_range *found);

/* A pointer, and the buffer or array that it may reach. toolchain/bounds/checks.cc has the same layout. */
struct bounds {
  uint64_t pointer, begin, size;
  const char *name;
};

/* For a pointer that was kept in memory, only its value tells the buffer. Slices can touch or overlap, so it may reach
   all the buffers that it points into or just past. If the address of one has been taken, that is all of it, even
   where only a slice is an argument. */
void __oclkit_bounds_find(struct bounds *found, uint64_t pointer, const struct bounds *buffers, uint64_t count) {
  uint64_t begin = UINT64_MAX, end = 0;
  for (const struct bounds *buffer = buffers; buffer != buffers + count; ++buffer) {
    if (pointer - buffer->begin > buffer->size) continue;
    if (buffer->begin < begin) begin = buffer->begin;
    if (buffer->begin + buffer->size < end) continue;
    end = buffer->begin + buffer->size;
    found->name = buffer->name;
  }
  struct oclkit_address_range whole;
  if (__oclkit_find_buffer(pointer, &whole) && (whole.begin < begin || whole.end > end)) {
    if (whole.begin < begin) begin = whole.begin;
    if (whole.end > end) end = whole.end;
    found->name = "the buffer that a stored pointer leads to";
  }
  found->begin = begin <= end ? begin : 0;
  found->size = begin <= end ? end - begin : UINT64_MAX;
}

enum { capacity = sizeof((struct oclkit_state_header *)0)->message };

static unsigned add_text(char *message, unsigned length, const char *text) {
  while (*text && length < capacity - 1) message[length++] = *text++;
  message[length] = 0;
  return length;
}

static unsigned add_number(char *message, unsigned length, uint64_t number) {
  char digits[21], *first = digits + sizeof digits;
  *--first = 0;
  do *--first = '0' + number % 10;
  while (number /= 10);
  return add_text(message, length, first);
}

/* `access` is such as "blur.c:12: a write". */
__attribute__((noinline, noreturn)) void __oclkit_bounds_fail(const char *access, const char *name, uint64_t offset,
                                                              uint64_t bytes, uint64_t size) {
  char message[capacity];
  const int is_before = (int64_t)offset < 0;
  unsigned length = add_text(message, add_text(message, 0, access), " of size ");
  length = add_text(message, add_number(message, length, bytes), is_before ? " at byte -" : " at byte ");
  length = add_text(message, add_number(message, length, is_before ? -offset : offset), " is out of the bounds of ");
  length = add_text(message, add_text(message, length, name), ", whose size is ");
  add_number(message, length, size);
  __oclkit_fail_with(OCLKIT_FAULT_ASSERT, message);
}
