/* The destructors of C++'s variables. Those of thread-local ones run at the end of each index, and those of static ones
   only under `oclcc --run`, where a program has an end. */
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

/* The link gives each thread-local variable one of these, which is thread-local too. */
static __thread struct cleanup {
  void (*destroy)(void *);
  void *object;
  struct cleanup *earlier;
} *latest;

int __oclkit_at_thread_exit(void (*destroy)(void *), void *object, struct cleanup *entry) {
  *entry = (struct cleanup){destroy, object, latest};
  latest = entry;
  return 0;
}

void __oclkit_end_thread(void) {
  while (latest) {
    const struct cleanup *entry = latest;
    latest = entry->earlier;
    entry->destroy(entry->object);
  }
}

void __oclkit_exit(int status) {
  __oclkit_end_thread();
  while (count != 0) {
    count--;
    pending[count].destroy(pending[count].object);
  }
  exit(status);
}
