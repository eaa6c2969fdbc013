/* The guards of C++'s static variables. Nothing here waits: the link makes a loop around each initialiser. */
#include "hidden.h"
#include <stddef.h>

/* The compiler's code tests the first byte. */
enum { FRESH = 0, DONE = 1, BUSY = 0x100 };

typedef struct Guard {
  uint32_t state;
  struct Guard *outer; /* whose initialiser led to this one */
} Guard;

static __thread Guard *held;

__attribute__((noinline)) int __oclkit_guard_acquire(Guard *guard) {
  uint32_t seen = FRESH;
  if (__atomic_compare_exchange_n(&guard->state, &seen, BUSY, false, __ATOMIC_ACQUIRE, __ATOMIC_RELAXED)) {
    guard->outer = held;
    held = guard;
    return true;
  }
  for (const Guard *own = held; own; own = own->outer)
    if (own == guard) __oclkit_fail_with(OCLKIT_FAULT_TRAP, "the initialiser of a static variable needs that variable");
  return false;
}

static void leave(uint32_t state) {
  Guard *guard = held;
  held = guard->outer;
  __atomic_store_n(&guard->state, state, __ATOMIC_RELEASE);
}

void __oclkit_guard_release(void) { leave(DONE); }
void __oclkit_guard_abort(void) { leave(FRESH); }

/* An index that stops early leaves its variables for another to initialise. */
void __oclkit_guard_abort_all(void) {
  while (held) leave(FRESH);
}
