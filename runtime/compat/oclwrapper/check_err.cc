// Alone in its file, so that a program with its own checkErr does not link this one.
#include "guard.hpp"

__attribute__((weak)) void checkErr(cl_int code, const char *name) {
  if (code != CL_SUCCESS) oclkit_wrapper::refuse(name ? name : "", code);
}
