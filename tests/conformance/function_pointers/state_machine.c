#include <stdio.h>

struct state {
  struct state (*next)(char, int *);
};
static struct state in_word(char, int *);

static struct state between(char c, int *words) {
  *words += c != ' ';
  return (struct state){c == ' ' ? between : in_word};
}

static struct state in_word(char c, int *words) {
  return (struct state){c == ' ' ? between : c == '.' ? NULL : in_word};
}

const char *volatile text = "  one two   three. four";

int main(void) {
  int words = 0;
  const char *at = text;
  for (struct state s = {between}; s.next;) s = s.next(*at++, &words);
  printf("%d %td\n", words, at - text);
}
