#include <stdio.h>

struct inner {
  char c;
  short s[3];
};

struct outer {
  int id;
  struct inner parts[3];

  union {
    int i;
    char text[6];
  };

  unsigned bits : 5;
} table[] = {
    [2] = {.parts[1].s = {1, [2] = 3}, .text = "hey", .bits = 21}, [0] = {5, {{'a'}, [2] = {'c', {7}}}, {0x414243}}};

volatile int count = 3;

int main(void) {
  for (int i = 0; i < count; i++) {
    printf("%d '%s' %d:", table[i].id++, table[i].text, table[i].bits);
    for (int j = 0; j < count; j++)
      printf(" %d/%d/%d", table[i].parts[j].c, table[i].parts[j].s[0], table[i].parts[j].s[2]);
    puts("");
  }
}
