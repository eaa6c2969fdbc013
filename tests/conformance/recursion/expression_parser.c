#include <ctype.h>
#include <stdio.h>

static long sum(const char **s);

static long atom(const char **s) {
  long value = 0;
  if (**s == '-') return ++*s, -atom(s);
  if (**s == '(') return ++*s, value = sum(s), ++*s, value;
  while (isdigit(**s)) value = value * 10 + *(*s)++ - '0';
  return value;
}

static long product(const char **s) {
  long value = atom(s);
  while (**s == '*' || **s == '/') value = *(*s)++ == '*' ? value * atom(s) : value / atom(s);
  return value;
}

static long sum(const char **s) {
  long value = product(s);
  while (**s == '+' || **s == '-') value = *(*s)++ == '+' ? value + product(s) : value - product(s);
  return value;
}

const char *volatile inputs[] = {"1+2*3", "-(4-10)*((7))/2", "2*(3+(4*(5+-6)))-100"};

int main(void) {
  for (int i = 0; i < 3; i++) {
    const char *at = inputs[i];
    printf("%ld\n", sum(&at));
  }
}
