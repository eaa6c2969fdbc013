#include <ctype.h>
#include <stdio.h>

int main(void) {
  for (volatile int c = -1; c < 256; c += c < 130 ? 1 : 25)
    printf("%d%d%d%d%d%d%d%d%d%d%d%d %d %d\n", !isalnum(c), !isalpha(c), !isblank(c), !iscntrl(c), !isdigit(c),
           !isgraph(c), !islower(c), !isprint(c), !ispunct(c), !isspace(c), !isupper(c), !isxdigit(c), tolower(c),
           toupper(c));
}
