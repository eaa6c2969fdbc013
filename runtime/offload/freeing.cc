// A Fortran program's calls of these come here, by the linker's --wrap. A declared allocatable leaves the device when
// it is freed, which an assignment or a `return` may do as well as `deallocate`.
#include "offload/fortran_variables.hpp"

extern "C" {
void __real_free(void *memory);
void *__real_realloc(void *memory, std::size_t bytes);

void __wrap_free(void *memory) {
  oclkit::offload::forget_declared(memory);
  __real_free(memory);
}

void *__wrap_realloc(void *memory, std::size_t bytes) {
  oclkit::offload::forget_declared(memory);
  return __real_realloc(memory, bytes);
}
}
