#include "hidden.h"
#include <string.h>

char *strtok(char *text, const char *separators) {
  static __thread char *rest;
  if (!text && !rest)
    __oclkit_fail_with(OCLKIT_FAULT_TRAP, "strtok was told to go on, but this index has given it no text in this "
                                          "launch; each index has a place of its own, so keep an offset");
  return strtok_r(text, separators, &rest);
}
