#include <stdio.h>
#include <stdlib.h>

const char *volatile inputs[] = {"0.1", " -1.5e3x",         "0x1.8p1", "1e400", "2.2250738585072011e-308",
                                 "inf", "9007199254740993", ".e1"};

int main(void) {
  for (int i = 0; i < 8; i++) {
    char *end;
    double value = strtod(inputs[i], &end);
    printf("%a '%s' %a %g\n", value, end, strtof(inputs[i], NULL), atof(inputs[i]));
  }
}
