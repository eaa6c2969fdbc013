/* Functions on blocks of bytes. */
#include "libc.h"
#include <string.h>

typedef uint64_t __attribute__((may_alias)) Word;

/* How many of the leading bytes can move as words. */
static size_t in_words(const void *a, const void *b, size_t size) {
  return ((uintptr_t)a | (uintptr_t)b) % sizeof(Word) ? 0 : size - size % sizeof(Word);
}

static void copy_upward(char *to, const char *from, size_t size) {
  size_t words = in_words(to, from, size);
  for (size_t i = 0; i < words; i += sizeof(Word)) *(Word *)(to + i) = *(const Word *)(from + i);
  for (size_t i = words; i < size; i++) to[i] = from[i];
}

static void copy_downward(char *to, const char *from, size_t size) {
  size_t words = in_words(to, from, size);
  for (size_t i = size; i > words; i--) to[i - 1] = from[i - 1];
  for (size_t i = words; i; i -= sizeof(Word)) ((Word *)(to + i))[-1] = ((const Word *)(from + i))[-1];
}

void *memcpy(void *to, const void *from, size_t size) {
  copy_upward(to, from, size);
  return to;
}

void *memmove(void *to, const void *from, size_t size) {
  if ((uintptr_t)to - (uintptr_t)from >= size)
    copy_upward(to, from, size);
  else
    copy_downward(to, from, size);
  return to;
}

void *memset(void *block, int value, size_t size) {
  unsigned char *bytes = block, byte = value;
  size_t words = in_words(block, block, size);
  for (size_t i = 0; i < words; i += sizeof(Word)) *(Word *)(bytes + i) = byte * 0x0101010101010101U;
  for (size_t i = words; i < size; i++) bytes[i] = byte;
  return block;
}

int memcmp(const void *left, const void *right, size_t size) {
  const unsigned char *a = left, *b = right;
  for (size_t i = 0; i < size; i++)
    if (a[i] != b[i]) return a[i] - b[i];
  return 0;
}

void *memchr(const void *block, int value, size_t size) {
  for (const char *byte = block; size--; byte++)
    if (*byte == (char)value) return (void *)byte;
  return NULL;
}

void *memrchr(const void *block, int value, size_t size) {
  for (const char *bytes = block; size--;)
    if (bytes[size] == (char)value) return (void *)(bytes + size);
  return NULL;
}

void *memmem(const void *block, size_t size, const void *wanted, size_t wanted_size) {
  for (const char *start = block; size >= wanted_size; start++, size--)
    if (!memcmp(start, wanted, wanted_size)) return (void *)start;
  return NULL;
}

void *memccpy(void *to, const void *from, int last, size_t size) {
  const char *found = memchr(from, last, size);
  if (found) size = found + 1 - (const char *)from;
  memcpy(to, from, size);
  return found ? (char *)to + size : NULL;
}

void *rawmemchr(const void *block, int value) { return memchr(block, value, SIZE_MAX); }
void *mempcpy(void *to, const void *from, size_t size) { return (char *)memcpy(to, from, size) + size; }
int bcmp(const void *a, const void *b, size_t size) { return memcmp(a, b, size); }
void bcopy(const void *from, void *to, size_t size) { memmove(to, from, size); }
void bzero(void *block, size_t size) { memset(block, 0, size); }

void explicit_bzero(void *block, size_t size) {
  for (volatile char *byte = block; size--;) *byte++ = 0;
}
