/* No function of the pointer's type has its address taken. */
#include <stdio.h>

void (*volatile hook)(int, short);

int main(void) {
  if (hook) hook(1, 2);
  puts(hook ? "set" : "not set");
}
