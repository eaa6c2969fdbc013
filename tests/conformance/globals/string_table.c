#include <stdio.h>

static const char *const names[] = {"zero", "one", NULL, "three", &"xfour"[1]};
const char *mutable_names[] = {"a", "bc"};
volatile int count = 5;

int main(void) {
  for (int i = 0; i < count; i++) {
    puts(names[i] ? names[i] : mutable_names[i % 2]);
    mutable_names[i % 2] = names[i];
  }
  puts(mutable_names[1]);
}
