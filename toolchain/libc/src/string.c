/* Functions on NUL-terminated text, in the "C" locale. */
#include "libc.h"
#include <stdlib.h>
#include <string.h>

static char *copy(char *to, const char *from) {
  while ((*to = *from++)) to++;
  return to;
}

static char *copy_padded(char *to, const char *from, size_t size) {
  size_t length = bounded_length(from, size);
  for (size_t i = 0; i < size; i++) to[i] = i < length ? from[i] : 0;
  return to + length;
}

static int compare(const char *left, const char *right, size_t limit, bool ignore_case) {
  for (size_t i = 0; i < limit; i++) {
    int a = (unsigned char)left[i], b = (unsigned char)right[i];
    int difference = ignore_case ? lower_case(a) - lower_case(b) : a - b;
    if (difference || !a) return difference;
  }
  return 0;
}

static char *find_or_end(const char *text, int c) {
  while (*text && *text != (char)c) text++;
  return (char *)text;
}

static char *find_text(const char *text, const char *wanted, bool ignore_case) {
  for (size_t length = strlen(wanted); compare(text, wanted, length, ignore_case); text++)
    if (!*text) return NULL;
  return (char *)text;
}

static size_t span(const char *text, const char *set, bool members) {
  size_t length = 0;
  while (text[length] && (*find_or_end(set, text[length]) != 0) == members) length++;
  return length;
}

static char *duplicate(const char *text, size_t length) {
  char *result = memcpy(malloc(length + 1), text, length);
  result[length] = 0;
  return result;
}

static char *next_token(char *text, const char *separators, char **rest) {
  if (!text) text = *rest;
  text += span(text, separators, true);
  *rest = text + span(text, separators, false);
  if (!*text) return NULL;
  if (**rest) *(*rest)++ = 0;
  return text;
}

size_t strlen(const char *text) {
  size_t length = 0;
  while (text[length]) length++;
  return length;
}

size_t strnlen(const char *text, size_t limit) { return bounded_length(text, limit); }
char *stpcpy(char *to, const char *from) { return copy(to, from); }
char *strcpy(char *to, const char *from) { return copy(to, from), to; }
char *stpncpy(char *to, const char *from, size_t size) { return copy_padded(to, from, size); }
char *strncpy(char *to, const char *from, size_t size) { return copy_padded(to, from, size), to; }
char *strcat(char *to, const char *from) { return copy(to + strlen(to), from), to; }
char *strdup(const char *text) { return duplicate(text, strlen(text)); }
char *strndup(const char *text, size_t limit) { return duplicate(text, bounded_length(text, limit)); }

char *strncat(char *to, const char *from, size_t limit) {
  *copy_padded(to + strlen(to), from, bounded_length(from, limit)) = 0;
  return to;
}

size_t strxfrm(char *to, const char *from, size_t size) {
  size_t length = strlen(from);
  memcpy(to, from, length < size ? length + 1 : size);
  return length;
}

int strcmp(const char *a, const char *b) { return compare(a, b, SIZE_MAX, false); }
int strcoll(const char *a, const char *b) { return compare(a, b, SIZE_MAX, false); }
int strncmp(const char *a, const char *b, size_t limit) { return compare(a, b, limit, false); }
int strcasecmp(const char *a, const char *b) { return compare(a, b, SIZE_MAX, true); }
int strncasecmp(const char *a, const char *b, size_t limit) { return compare(a, b, limit, true); }

char *strchr(const char *text, int c) {
  char *found = find_or_end(text, c);
  return *found == (char)c ? found : NULL;
}

char *strrchr(const char *text, int c) {
  const char *found = NULL;
  do
    if (*text == (char)c) found = text;
  while (*text++);
  return (char *)found;
}

char *strpbrk(const char *text, const char *set) {
  text += span(text, set, false);
  return *text ? (char *)text : NULL;
}

char *strchrnul(const char *text, int c) { return find_or_end(text, c); }
char *index(const char *text, int c) { return strchr(text, c); }
char *rindex(const char *text, int c) { return strrchr(text, c); }
char *strstr(const char *text, const char *wanted) { return find_text(text, wanted, false); }
char *strcasestr(const char *text, const char *wanted) { return find_text(text, wanted, true); }
size_t strspn(const char *text, const char *set) { return span(text, set, true); }
size_t strcspn(const char *text, const char *set) { return span(text, set, false); }
char *strtok_r(char *text, const char *separators, char **rest) { return next_token(text, separators, rest); }

char *strsep(char **rest, const char *separators) {
  char *text = *rest;
  if (text && (*rest = strpbrk(text, separators))) *(*rest)++ = 0;
  return text;
}
