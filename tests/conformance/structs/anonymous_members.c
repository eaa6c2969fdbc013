#include <stdio.h>

struct value {
  enum { NUMBER, RANGE, TEXT } kind;

  union {
    long number;

    struct {
      short low, high;
    };

    const char *text;
  };
};

__attribute__((noinline)) void show(struct value v) {
  if (v.kind == NUMBER)
    printf("%ld\n", v.number);
  else if (v.kind == RANGE)
    printf("%d..%d\n", v.low, v.high);
  else
    puts(v.text);
}

int main(void) {
  char local[] = "local";
  struct value all[] = {{NUMBER, {-7}}, {RANGE, .low = 2, .high = 9}, {TEXT, .text = "literal"}, {TEXT, .text = local}};
  for (volatile int i = 0; i < 4; i++) show(all[i]);
}
