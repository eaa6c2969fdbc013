#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct hooks {
  void *(*allocate)(size_t);
  void (*release)(void *);
  size_t (*length)(const char *);
  void *(*copy)(void *, const void *, size_t);
  int (*print)(const char *, ...);
};
volatile struct hooks hooks = {malloc, free, strlen, memcpy, printf};
int (*volatile converters[])(int) = {toupper, abs, putchar};

int main(void) {
  char *text = hooks.copy(hooks.allocate(6), "hello", 6);
  text[0] = converters[0](converters[1](-text[0]));
  hooks.print("%s %zu", text, hooks.length(text));
  converters[2]('\n');
  hooks.release(text);
}
