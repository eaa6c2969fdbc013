#include <stdio.h>
#include <string.h>

int main(void) {
  char a[] = "a=1;;b=22;c", b[] = "x,,y", *outer, *rest = b;
  for (char *item = strtok_r(a, ";", &outer); item; item = strtok_r(NULL, ";", &outer)) {
    size_t n = strcspn(item, "=");
    printf("%.*s:%zu\n", (int)n, item, strlen(item + n));
  }
  for (char *field; (field = strsep(&rest, ","));) printf("[%s]\n", field);
}
