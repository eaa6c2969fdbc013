/* The ways in which Fortran ends a launch. */
#include "descriptor.h"

void *__oclkit_allocate(size_t size) {
  void *memory = malloc(size ? size : 1);
  if (!memory) __oclkit_fail_with(OCLKIT_FAULT_HEAP, "");
  return memory;
}

_Noreturn static void stop(bool error, const char *code, size_t length) {
  char message[128] = "error stop ";
  size_t end = 11;
  for (size_t k = 0; k < length && end < sizeof message - 1; k++) message[end++] = code[k];
  message[length ? end : end - 1] = 0;
  __oclkit_fail_with(OCLKIT_FAULT_ASSERT, error ? message : message + 6);
}

void ENTRY(StopStatementText)(const char *text, size_t length, bool error, UNUSED bool quiet) {
  stop(error, text, length);
}

void ENTRY(StopStatement)(int code, bool error, UNUSED bool quiet) {
  char digits[11], *first = digits + sizeof digits;
  for (unsigned rest = code < 0 ? -(unsigned)code : (unsigned)code; rest; rest /= 10) *--first = '0' + rest % 10;
  if (code < 0) *--first = '-';
  stop(error, first, digits + sizeof digits - first);
}

void ENTRY(ReportFatalUserError)(const char *message, WHERE) { __oclkit_fail_with(OCLKIT_FAULT_ASSERT, message); }
void ENTRY(Exit)(int status) { exit(status); }
void ENTRY(Abort)(void) { abort(); }
