/* Comes before each file of a project's libcl/srcs, whose functions take the place of OclKit's. */
#include "libcl.h"

#include <fcntl.h>
#include <malloc.h>
#include <string.h>
#include <unistd.h>

/* The macros that go by the number of arguments meet definitions here, so they must only choose a name. */
#undef LIBCL_WITH_TEST
#define LIBCL_WITH_TEST(function, ...) (function)(__VA_ARGS__)

/* OclKit's functions take a null member to mean that nothing has been made yet. */
#define malloc(bytes) calloc(1, bytes)
