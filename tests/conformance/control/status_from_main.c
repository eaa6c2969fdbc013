#include <stdio.h>

volatile int status = 37;

int main(int argc, char **argv) {
  printf("%d %d %d\n", argc, argv[0] != NULL, argv[argc] == NULL);
  return status;
}
