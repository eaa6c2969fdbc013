/* The ways in which a work-item ends early. */
#include "libc.h"
#include <assert.h>
#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

__thread int __oclkit_errno;

/* The link replaces this where a work-item may be initialising a static variable. */
__attribute__((weak)) void __oclkit_before_stop(void) {}

/* Only the first work-item to fail returns from here, and may write the message. */
static struct oclkit_state_header *claim(unsigned fault, int status) {
  struct oclkit_state_header *state = __oclkit_state();
  __oclkit_before_stop();
  uint32_t none = OCLKIT_FAULT_NONE;
  if (!__atomic_compare_exchange_n(&state->fault, &none, fault, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED))
    __oclkit_stop();
  state->status = status;
  state->message[0] = 0;
  return state;
}

static unsigned append(struct oclkit_state_header *state, unsigned length, const char *text) {
  while (*text && length < sizeof state->message - 1) state->message[length++] = *text++;
  state->message[length] = 0;
  return length;
}

void __oclkit_fail(unsigned fault, int status) {
  claim(fault, status);
  __oclkit_stop();
}

NOINLINE void __oclkit_fail_with(unsigned fault, const char *message) {
  append(claim(fault, 0), 0, message);
  __oclkit_stop();
}

NOINLINE void __oclkit_throw(const char *place, const char *what) {
  struct oclkit_state_header *state = claim(OCLKIT_FAULT_THROW, 0);
  append(state, append(state, 0, place), what);
  __oclkit_stop();
}

NOINLINE void __assert_fail(const char *condition, const char *file, unsigned line, UNUSED const char *function) {
  struct oclkit_state_header *state = claim(OCLKIT_FAULT_ASSERT, 0);
  char number[12], *first = number + sizeof number;
  *--first = 0;
  do *--first = '0' + line % 10;
  while (line /= 10);
  *--first = ':';
  unsigned length = append(state, append(state, 0, file), first);
  length = append(state, append(state, length, ": assertion '"), condition);
  append(state, length, "' failed");
  __oclkit_stop();
}

void abort(void) { __oclkit_fail(OCLKIT_FAULT_ABORT, 0); }
void exit(int status) { __oclkit_fail(OCLKIT_FAULT_EXIT, status); }
void _Exit(int status) { __oclkit_fail(OCLKIT_FAULT_EXIT, status); }
void _exit(int status) { __oclkit_fail(OCLKIT_FAULT_EXIT, status); }
void quick_exit(int status) { __oclkit_fail(OCLKIT_FAULT_EXIT, status); }
