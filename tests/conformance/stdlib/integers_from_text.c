#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

const char *volatile inputs[] = {"  -42x", "0x1F", "0777", "junk", "9223372036854775808", "-1"};

int main(void) {
  for (int i = 0; i < 6; i++) {
    char *end;
    errno = 0;
    long value = strtol(inputs[i], &end, 0);
    int range = errno == ERANGE;
    printf("%ld '%s' %d %llu %d\n", value, end, range, strtoull(inputs[i], NULL, 36), i < 4 ? atoi(inputs[i]) : 0);
  }
}
