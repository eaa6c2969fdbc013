#include <stdbool.h>
#include <stdio.h>

__attribute__((noinline)) int dense(int x) {
  switch (x) {
  case 0: return 11;
  case 1: return 7;
  case 2: return 99;
  case 3: return -4;
  case 5: return 8;
  default: return 0;
  }
}

__attribute__((noinline)) const char *named(unsigned char x) {
  switch (x) {
  case 0: return "nil";
  case 1: return "one";
  case 2: return "two";
  case 3: return "three";
  case 4: return "four";
  default: return "many";
  }
}

__attribute__((noinline)) bool vowel(char c) {
  switch (c) {
  case 'a':
  case 'e':
  case 'i':
  case 'o':
  case 'u': return true;
  }
  return false;
}

int main(void) {
  for (volatile int i = -1; i < 10; i++) printf("%d %s %d\n", dense(i), named(i), vowel('a' + i));
}
