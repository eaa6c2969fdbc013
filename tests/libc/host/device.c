/* What the device link would provide, and the test's entry. */
#include "check.h"
#include <float.h>
#include <pthread.h>
#include <stdarg.h>

struct oclkit_state_header state;
__thread jmp_buf stopped;
_Alignas(16) char output[OUTPUT_SIZE];
static _Alignas(16) char heap[HEAP_SIZE];

void *__oclkit_state(void) { return &state; }
void *__oclkit_heap(void) { return heap; }
unsigned long __oclkit_heap_size(void) { return sizeof heap; }
void *__oclkit_output(void) { return output; }
unsigned long __oclkit_output_size(void) { return sizeof output; }
void __oclkit_stop(void) { longjmp(stopped, 1); }

static _Atomic int failures;
static __thread uint64_t seed;

void report(const char *file, int line, const char *condition, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  printf("%s:%d: %s: ", file, line, condition);
  vprintf(format, arguments);
  puts("");
  va_end(arguments);
  if (++failures == 30) exit(1);
}

uint64_t next_random(void) {
  seed = seed * 6364136223846793005 + 1442695040888963407;
  uint64_t mixed = (seed ^ seed >> 32) * 0x9e3779b97f4a7c15;
  return mixed ^ mixed >> 29;
}

double random_double(void) {
  static const double special[] = {0,       1,       0.5,          2,        9.5, 999999.5, 1e-5, 1e23,
                                   DBL_MAX, DBL_MIN, DBL_TRUE_MIN, INFINITY, NAN};
  union {
    uint64_t bits;
    double value;
  } any = {next_random()};
  double sign = next_random() % 2 ? 1 : -1;
  switch (next_random() % 5) {
  case 0: return sign * PICK(special);
  case 1: return sign * (next_random() % 100000) / pow(10, next_random() % 9);
  case 2: return sign * ldexp(next_random() % 4096, -(int)(next_random() % 14));
  default: return isnan(any.value) ? NAN : any.value;
  }
}

float random_float(void) {
  union {
    uint32_t bits;
    float value;
  } any = {next_random()};
  return next_random() % 3 || isnan(any.value) ? (float)random_double() : any.value;
}

static void *(*thread_body)(void *);

static void *start_thread(void *index) {
  seed = (uintptr_t)index;
  if (!setjmp(stopped)) return thread_body(index);
  CHECK(false, "fault %u: %s", state.fault, state.message);
  return NULL;
}

void in_threads(void *(*body)(void *index)) {
  pthread_t threads[8];
  thread_body = body;
  for (size_t i = 0; i < COUNT(threads); i++) pthread_create(&threads[i], NULL, start_thread, (void *)i);
  for (size_t i = 0; i < COUNT(threads); i++) pthread_join(threads[i], NULL);
}

void check(void);

int main(void) {
  if (setjmp(stopped))
    CHECK(false, "fault %u: %s", state.fault, state.message);
  else
    check();
  return failures != 0;
}
