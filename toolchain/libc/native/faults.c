/* Linked into every native image, so that a kernel's exit, abort or failed assert ends its launch and not the host. */
#include "format/abi.h"

#include <stdio.h>

/* The link knows this name: it is the one thread-local variable that lasts from one index to the next. */
static _Thread_local struct oclkit_native_thread *thread __asm__("__oclkit_thread");

/* The link replaces this where an index may be initialising a static variable. */
__attribute__((weak)) void __oclkit_before_stop(void) {}

__attribute__((noreturn)) static void stop(uint32_t fault, int status, const char *message) {
  __oclkit_before_stop();
  thread->fail(thread, fault, status, message);
  __builtin_unreachable();
}

void __oclkit_enter(struct oclkit_native_thread *running) { thread = running; }

void __oclkit_check_stack(uint64_t size) {
  uintptr_t top = (uintptr_t)__builtin_frame_address(0);
  if (top < thread->stack_limit || top - thread->stack_limit < size) stop(OCLKIT_FAULT_STACK, 0, NULL);
}

void *__asan_get_current_fake_stack(void) __attribute__((weak));
void *__asan_addr_is_in_fake_stack(void *stack, uintptr_t address, void **begin, void **end) __attribute__((weak));

/* Whether an address is in the running kernel's frames. `thread` is in the frame that has called it. */
__attribute__((noinline)) int __oclkit_is_on_stack(uintptr_t address) {
  if (address >= (uintptr_t)__builtin_frame_address(0) && address < (uintptr_t)thread) return 1;
  return __asan_addr_is_in_fake_stack && __asan_addr_is_in_fake_stack(__asan_get_current_fake_stack(), address, 0, 0);
}

void __oclkit_fail_with(unsigned fault, const char *message) { stop(fault, 0, message); }
void __oclkit_trap(void) { stop(OCLKIT_FAULT_TRAP, 0, NULL); }

void abort(void) { stop(OCLKIT_FAULT_ABORT, 0, NULL); }
void exit(int status) { stop(OCLKIT_FAULT_EXIT, status, NULL); }
void _exit(int status) { exit(status); }
void _Exit(int status) { exit(status); }
void quick_exit(int status) { exit(status); }

void __assert_fail(const char *text, const char *file, unsigned line, const char *function) {
  (void)function;
  char message[sizeof((struct oclkit_state_header *)0)->message];
  snprintf(message, sizeof message, "%s:%u: assertion '%s' failed", file, line, text);
  stop(OCLKIT_FAULT_ASSERT, 0, message);
}

void __oclkit_throw(const char *place, const char *what) {
  char message[sizeof((struct oclkit_state_header *)0)->message];
  snprintf(message, sizeof message, "%s%s", place, what);
  stop(OCLKIT_FAULT_THROW, 0, message);
}
