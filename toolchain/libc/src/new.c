/* What the link makes C++'s operator new call. */
#include "hidden.h"
#include <stdlib.h>

void *__oclkit_new(size_t size, size_t alignment, bool may_fail) {
  if (size == 0) size = 1;
  void *block = alignment <= 16
                    ? malloc(size)
                    : aligned_alloc(alignment, size > -alignment ? size : (size + alignment - 1) & -alignment);
  if (!block && !may_fail) __oclkit_fail_with(OCLKIT_FAULT_THROW, "uncaught exception of type 'std::bad_alloc'");
  return block;
}
