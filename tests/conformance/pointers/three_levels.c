#include <stdio.h>

char text[] = "global";
volatile int which = 1;

__attribute__((noinline)) void redirect(char ***p, char **to) { *p = to; }

int main(void) {
  char local[] = "local", *names[] = {text, local, "literal"}, **at = names, ***handle = &at;
  redirect(handle, names + which);
  ***handle = 'L';
  puts(*at++);
  puts(**handle);
  at[-2][which] = 'L';
  puts(text);
}
