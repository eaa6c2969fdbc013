/* Your data. After you edit this file, `make` compiles the library again. */
#ifndef CL_USER_STRUCTS_H
#define CL_USER_STRUCTS_H

#include "cl_structs.h"

#if __has_include("kernel_structs.h")
#include "kernel_structs.h"
#else
typedef struct s_test {
  int val1;
  int val2;
} t_test;
#endif

/* Tells the toolkit's -lcl, which was compiled with another t_test. */
#ifndef LIBCL_PREBUILT
__attribute__((weak)) size_t libcl_program_test_size = sizeof(t_test);
#endif

typedef struct s_elements {
  int *a;
  int *b;
  int NDRANGE;
  char *kernel_name; /* the file */
  char *function_name;
  char *include_flag; /* build options */
  t_test *test;       /* the kernel's fourth argument, unless it is null; you own it */
} t_elems;

typedef struct s_cl_items {
  cl_mem a_mem_obj;
  cl_mem b_mem_obj;
  cl_mem c_mem_obj;
  cl_mem test_mem_obj;
} t_cl_items;

#endif
