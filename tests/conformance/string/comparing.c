#include <stdio.h>
#include <string.h>

const char *volatile words[] = {"", "abc", "abd", "ABC", "ab\xe9", "abcd"};

static int sign(int x) { return (x > 0) - (x < 0); }

int main(void) {
  for (int i = 1; i < 6; i++) {
    for (int j = 0; j < 6; j++)
      printf("%d%d%d%d%d ", sign(strcmp(words[i], words[j])), sign(strncmp(words[i], words[j], 3)),
             sign(strcasecmp(words[i], words[j])), j ? sign(memcmp(words[i], words[j], 3)) : 0,
             j && !memcmp(words[i], words[j], 4));
    puts("");
  }
}
