/* Turns an exception of the host's C++ library into a fault, when it has left a kernel. */
#include "format/abi.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  const void *table;
  const char *name;
} TypeInfo;

void *__cxa_begin_catch(void *exception);
void __cxa_end_catch(void);
const TypeInfo *__cxa_current_exception_type(void);
char *__cxa_demangle(const char *symbol, char *buffer, size_t *length, int *status);
_Noreturn void __oclkit_throw(const char *place, const char *what);

/* The last throw in the module's own code. */
static _Thread_local struct {
  const char *place, *what;
} __oclkit_last_throw;

void __oclkit_note_throw(const char *place, const char *what) {
  __oclkit_last_throw.place = place;
  __oclkit_last_throw.what = what;
}

void __oclkit_uncaught(void *exception) {
  __cxa_begin_catch(exception);
  const TypeInfo *type = __cxa_current_exception_type();
  char *name = type ? __cxa_demangle(type->name + (type->name[0] == '*'), NULL, NULL, NULL) : NULL;
  char what[sizeof((struct oclkit_state_header *)0)->message];
  snprintf(what, sizeof what, "uncaught exception of type '%s'", name ? name : "?");
  free(name);
  __cxa_end_catch();
  const char *noted = __oclkit_last_throw.what;
  if (noted && strncmp(noted, what, strlen(what)) == 0) __oclkit_throw(__oclkit_last_throw.place, noted);
  __oclkit_throw("", what);
}
