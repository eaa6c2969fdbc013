#include <alloca.h>
#include <stdio.h>
#include <string.h>

static void subsets(const char *prefix, const char *rest) {
  if (!*rest) {
    printf("[%s]\n", prefix);
    return;
  }
  size_t n = strlen(prefix);
  char *longer = memcpy(alloca(n + 2), prefix, n);
  longer[n] = *rest;
  longer[n + 1] = 0;
  subsets(longer, rest + 1);
  subsets(prefix, rest + 1);
}

const char *volatile letters = "abcd";

int main(void) { subsets("", letters); }
