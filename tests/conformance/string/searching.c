#include <stdio.h>
#include <string.h>

const char *volatile source = "one, two; three, two";

int main(void) {
  const char *s = source;
  printf("%s|%s|%s|%s|%s\n", strchr(s, 't'), strrchr(s, ','), strstr(s, "two"), strpbrk(s, ";:"),
         (char *)memchr(s, 'h', 15));
  printf("%zu %zu %zu %zu %d %td %d\n", strlen(s), strnlen(s, 4), strspn(s, "neo"), strcspn(s, ";"), !strstr(s, "four"),
         strchr(s, 0) - s, memchr("+-*", s[3], 3) != NULL);
}
