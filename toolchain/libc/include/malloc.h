#ifndef _MALLOC_H
#define _MALLOC_H 1

#include <features.h>
#include <stddef.h>
#include <stdio.h>

void *malloc(size_t), *calloc(size_t, size_t), *realloc(void *, size_t), *memalign(size_t, size_t), *valloc(size_t);
void free(void *);
size_t malloc_usable_size(void *);
int malloc_trim(size_t), mallopt(int, int);

#endif
