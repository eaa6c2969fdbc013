#include <stdio.h>

const char *volatile nothing = NULL, *volatile word = "eight ch";
volatile int counts[] = {-3, 0, 5, 6, 8};

int main(void) {
  char unended[3] = {'a', 'b', 'c'};
  for (int i = 0; i < 5; i++) {
    int n = counts[i];
    printf("%s|%.*s|%*.*s|%.s|%.3s|%d\n", nothing, n, nothing, n, n, word, word, unended, n);
    printf("%%d %hhd %%%c %-+4ld|%#zx %p\n", 300 * n, 'a' + i, (long)n, (size_t)i, (void *)nothing);
    printf("seven%d", n);
    printf("eight %d", n, "unused");
    printf("\n%d\0%s", n, word);
    fprintf(i % 2 ? stdout : stderr, "%s%s\n", word + i, word + 8);
  }
}
