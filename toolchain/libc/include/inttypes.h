#ifndef _INTTYPES_H
#define _INTTYPES_H 1

#include <features.h>
#include <oclkit/formats.h>
#include <stdint.h>

typedef struct {
  long quot, rem;
} imaxdiv_t;

intmax_t imaxabs(intmax_t);
imaxdiv_t imaxdiv(intmax_t, intmax_t);
intmax_t strtoimax(const char *, char **, int);
uintmax_t strtoumax(const char *, char **, int);

#endif
