/* Records in the output region, which the host prints at the next wait. */
#ifndef OCLKIT_OUTPUT_H
#define OCLKIT_OUTPUT_H

#include "libc.h"
#include <stdio.h>

static inline size_t padded(size_t size) { return (size + 7) & ~7UL; }

/* The descriptor of stdout or stderr, else 0. */
static inline unsigned stream_number(FILE *stream) { return stream == stdout ? 1 : stream == stderr ? 2 : 0; }

/* Space for a record's body, whose size is a multiple of 8. Null if the region is full: the host reports that. */
char *__oclkit_reserve(unsigned stream, size_t size);

/* For the code that the link puts in place of a printf with a constant format. A negative precision means none. */
char *__oclkit_start_printf(size_t size);
char *__oclkit_start_fprintf(FILE *stream, size_t size);
size_t __oclkit_text_length(const char *text, long precision);
void __oclkit_put_text(char *place, const char *text, size_t length);

/* printf and fprintf for other calls whose result is unused: the host does the formatting. */
void __oclkit_printf_deferred(const char *format, ...);
void __oclkit_fprintf_deferred(FILE *stream, const char *format, ...);

#endif
