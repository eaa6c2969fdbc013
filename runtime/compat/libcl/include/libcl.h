/* Libcl: runs kernel(a, b, c) or kernel(a, b, c, test) over arrays of int. Counts are elements.
 * A failure prints a line of cl_errors.h on stdout and its cause on stderr, and exits with status 1. */
#ifndef LIBCL_H
#define LIBCL_H

#include <stdio.h>
#include <stdlib.h>

#include "cl_errors.h"
#include "cl_structs.h"
#include "cl_user_structs.h"

/* For programs that use it. A kernel file may have any size. */
#define MAX_SOURCE_SIZE (0x100000)

#ifdef __cplusplus
extern "C" {
#endif

t_cl *init_opencl_structs(void);
void init_user_cl_structs(t_cl *cl);
/* Allocates `a` and `b`, and borrows the texts. `build_options` may be null. */
t_elems *init_opencl_elems(int NDRange, char *kernel_file, char *function_name, char *build_options);

/* All the steps below, in one call. The caller frees the result. */
int *opencl_calc(t_cl *cl, t_elems *elems);

void get_cl_info(t_cl *cl);
void create_context_coms_queue(t_cl *cl);
void load_kernel_src_code(char *kernel_file, t_cl *cl);
/* create_program, build_program, and then the kernel. */
void prep_kernel(t_cl *cl, char *function_name, char *build_options);
void create_program(t_cl *cl);
void build_program(t_cl *cl, char *build_options);
/* Also uploads the inputs, and sets the kernel's arguments. */
void create_buffs(t_cl *cl, t_elems *elems);
void cpy_to_buffs(t_cl *cl, int *a, int *b, int NDRange);
void set_kernel_args(t_cl *cl);
/* Asynchronous. Work-groups have 64 items if that divides the range. */
void exec_kernel(t_cl *cl, int NDRange);
/* The caller frees the result. */
int *read_buff(t_cl *cl, int NDRange);

/* These two release the buffers. To run the kernel again: create_buffs, exec_kernel, read_buff. */
void cl_clean_mem_objs(t_cl *cl);
void cl_clean_up(t_cl *cl);
/* Releases the kernel, the program, the queue and the context. */
void cl_clean_up_all(t_cl *cl);
/* Frees both structs, with `a` and `b` but not `test`. */
void cl_clean_structs(t_cl *cl, t_elems *elems);

/* Prints the build log, and exits with status 1. */
void print_log(t_cl *cl);

/* The earlier forms of three functions, which the macros below choose by the number of arguments. In those programs
   create_buffs comes before prep_kernel, so whichever is later sets the arguments. */
t_elems *libcl_init_elems_3(int NDRange, char *kernel_file, char *function_name);
void libcl_prep_kernel_2(t_cl *cl, char *function_name);
void libcl_create_buffs_4(t_cl *cl, int *a, int *b, int NDRange);

/* t_test is the program's own, so a library that was compiled earlier has to be told its size. */
void libcl_set_test_size(size_t bytes);

/* The library checks that it allocates enough for the program's structs. */
#ifndef LIBCL_PREBUILT
__attribute__((weak)) size_t libcl_program_sizes[2] = {sizeof(t_elems), sizeof(t_cl_items)};
#endif

/* For the part of the library that a project compiles. Each exits if it fails. */
void libcl_require(int condition, const char *cause);
void *libcl_allocate(size_t count, size_t size);
size_t libcl_bytes(int NDRange, const char *error_line);
cl_mem libcl_buffer(t_cl *cl, cl_mem_flags flags, size_t bytes, const void *contents);
void libcl_write(t_cl *cl, cl_mem buffer, const int *values, int NDRange);
int *libcl_read(t_cl *cl, cl_mem buffer, int NDRange);
void libcl_set_argument(t_cl *cl, cl_uint index, cl_mem buffer);
void libcl_release_kernel(t_cl *cl);
void libcl_forget(t_cl *cl);

#ifdef __cplusplus
}
#endif

#define LIBCL_5TH(a, b, c, d, chosen, ...) chosen
#define LIBCL_WITH_TEST(function, ...) (libcl_set_test_size(sizeof *((t_elems *)0)->test), (function)(__VA_ARGS__))
#define LIBCL_INIT_ELEMS_4(...) LIBCL_WITH_TEST(init_opencl_elems, __VA_ARGS__)
#define LIBCL_CREATE_BUFFS_2(...) LIBCL_WITH_TEST(create_buffs, __VA_ARGS__)
#define init_opencl_elems(...) LIBCL_5TH(__VA_ARGS__, LIBCL_INIT_ELEMS_4, libcl_init_elems_3, ~, ~, ~)(__VA_ARGS__)
#define prep_kernel(...) LIBCL_5TH(__VA_ARGS__, ~, prep_kernel, libcl_prep_kernel_2, ~, ~)(__VA_ARGS__)
#define create_buffs(...) LIBCL_5TH(__VA_ARGS__, libcl_create_buffs_4, ~, LIBCL_CREATE_BUFFS_2, ~, ~)(__VA_ARGS__)

#endif
