/* The destructors of C++'s static variables. They run only under `oclcc --run`, where a program has an end. */
#include "hidden.h"
#include <stdlib.h>

static struct {
  void (*destroy)(void *);
  void *object;
} pending[256];
static unsigned count;

int __oclkit_at_exit(void (*destroy)(void *), void *object) {
  if (count == sizeof pending / sizeof *pending)
    __oclkit_fail_with(OCLKIT_FAULT_TRAP, "more than 256 static variables have destructors");
  pending[count].destroy = destroy;
  pending[count++].object = object;
  return 0;
}

void __oclkit_exit(int status) {
  while (count != 0) {
    count--;
    pending[count].destroy(pending[count].object);
  }
  exit(status);
}
