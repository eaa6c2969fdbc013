#include <stdio.h>

volatile int n = 2;

int main(void) {
  for (int i = 0; i < 4; i++) {
    FILE *stream = i % n ? stderr : stdout;
    fprintf(stream, "line %d: ", i);
    fputs("100% text", stream);
    fputc('!', stream);
    fwrite("abcdef", 2, n, stream);
    putc('\n', stream);
    fflush(stream);
  }
}
