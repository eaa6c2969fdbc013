/* The part of Libcl that knows the structs of cl_user_structs.h. Adapt it if you add buffers to them.
 * LIBCL_WITHOUT_TEST is for the earlier structs, which lack `include_flag`, `test` and `test_mem_obj`. */
#include "libcl.h"

/* A function of the project's libcl/srcs may take the place of a step. */
#ifdef LIBCL_REPLACEABLE
#define STEP __attribute__((weak))
#else
#define STEP
#endif

#ifdef LIBCL_PREBUILT
extern size_t libcl_program_test_size __attribute__((weak)), libcl_program_sizes[2] __attribute__((weak));
#define TEST_SIZE (&libcl_program_test_size ? libcl_program_test_size : 0)
#else
#define TEST_SIZE sizeof *((t_elems *)0)->test
#endif

static void check_structs(void) {
#ifdef LIBCL_PREBUILT
  const size_t *const sizes = libcl_program_sizes;
  libcl_require(!sizes || (sizes[0] <= sizeof(t_elems) && sizes[1] <= sizeof(t_cl_items)),
                "this program's cl_user_structs.h has members that -lcl lacks; link the libcl.a of 'make -C libcl'");
#endif
}

#ifndef LIBCL_WITHOUT_TEST
static size_t test_size; /* 0 unless a call has said it */

void libcl_set_test_size(size_t bytes) { test_size = bytes; }

STEP t_elems *(init_opencl_elems)(int NDRange, char *kernel_file, char *function_name, char *build_options) {
  t_elems *elems = libcl_init_elems_3(NDRange, kernel_file, function_name);
  elems->include_flag = build_options;
  return elems;
}
#endif

STEP t_elems *libcl_init_elems_3(int NDRange, char *kernel_file, char *function_name) {
  const size_t count = libcl_bytes(NDRange, BUFF_CREAT_ERR) / sizeof(int);
  t_elems *elems = libcl_allocate(1, sizeof *elems);
  check_structs();
  elems->a = libcl_allocate(count, sizeof *elems->a);
  elems->b = libcl_allocate(count, sizeof *elems->b);
  elems->NDRANGE = NDRange;
  elems->kernel_name = kernel_file;
  elems->function_name = function_name;
  return elems;
}

STEP t_cl *init_opencl_structs(void) {
  t_cl *cl = libcl_allocate(1, sizeof *cl);
  check_structs();
  cl->context = libcl_allocate(1, sizeof *cl->context);
  cl->dev_info = libcl_allocate(1, sizeof *cl->dev_info);
  cl->kernel_src = libcl_allocate(1, sizeof *cl->kernel_src);
  cl->kernel_src->fd = -1;
  init_user_cl_structs(cl);
  return cl;
}

STEP void init_user_cl_structs(t_cl *cl) { cl->items = libcl_allocate(1, sizeof *cl->items); }

STEP int *opencl_calc(t_cl *cl, t_elems *elems) {
#ifdef LIBCL_WITH_SOURCES
  /* The project's clean-up may have released these, and left their handles behind. */
  cl->context->command_queue = NULL;
  cl->context->kernel = NULL;
#else
  cl_clean_mem_objs(cl);
  libcl_release_kernel(cl);
#endif
  load_kernel_src_code(elems->kernel_name, cl);
  if (!cl->context->command_queue) {
    get_cl_info(cl);
    create_context_coms_queue(cl);
  }
#ifdef LIBCL_BUFFERS_FIRST
  (create_buffs)(cl, elems);
  libcl_prep_kernel_2(cl, elems->function_name);
#else
#ifdef LIBCL_WITHOUT_TEST
  prep_kernel(cl, elems->function_name, NULL);
#else
  prep_kernel(cl, elems->function_name, elems->include_flag);
#endif
  (create_buffs)(cl, elems);
#endif
  exec_kernel(cl, elems->NDRANGE);
  return read_buff(cl, elems->NDRANGE);
}

STEP void libcl_prep_kernel_2(t_cl *cl, char *function_name) {
  prep_kernel(cl, function_name, NULL);
  if (cl->items->c_mem_obj) set_kernel_args(cl);
}

STEP void libcl_create_buffs_4(t_cl *cl, int *a, int *b, int NDRange) {
  const size_t bytes = libcl_bytes(NDRange, BUFF_CREAT_ERR);
  libcl_require(sizeof *((t_elems *)0)->a == sizeof(int) && sizeof *((t_elems *)0)->b == sizeof(int),
                "create_buffs moves ints, but the a and b of t_elems have another size; adapt libcl_data.c");
  cl->items->a_mem_obj = libcl_buffer(cl, CL_MEM_READ_ONLY, bytes, NULL);
  cl->items->b_mem_obj = libcl_buffer(cl, CL_MEM_READ_ONLY, bytes, NULL);
  cl->items->c_mem_obj = libcl_buffer(cl, CL_MEM_WRITE_ONLY, bytes, NULL);
  cpy_to_buffs(cl, a, b, NDRange);
  if (cl->context->kernel) set_kernel_args(cl);
}

STEP void(create_buffs)(t_cl *cl, t_elems *elems) {
#ifndef LIBCL_WITHOUT_TEST
  const size_t bytes = test_size != 0 ? test_size : TEST_SIZE;
  libcl_require(!elems->test || bytes != 0,
                "the size of t_test is not known; call libcl_set_test_size(sizeof(t_test))");
  cl->items->test_mem_obj = elems->test ? libcl_buffer(cl, CL_MEM_READ_ONLY, bytes, elems->test) : NULL;
#endif
  libcl_create_buffs_4(cl, (int *)elems->a, (int *)elems->b, elems->NDRANGE);
#ifdef LIBCL_WITH_SOURCES
  /* The project's own earlier form sets no arguments. */
  if (cl->context->kernel) set_kernel_args(cl);
#endif
}

STEP void cpy_to_buffs(t_cl *cl, int *a, int *b, int NDRange) {
  libcl_write(cl, cl->items->a_mem_obj, a, NDRange);
  libcl_write(cl, cl->items->b_mem_obj, b, NDRange);
}

STEP void set_kernel_args(t_cl *cl) {
  libcl_set_argument(cl, 0, cl->items->a_mem_obj);
  libcl_set_argument(cl, 1, cl->items->b_mem_obj);
  libcl_set_argument(cl, 2, cl->items->c_mem_obj);
#ifndef LIBCL_WITHOUT_TEST
  if (cl->items->test_mem_obj) libcl_set_argument(cl, 3, cl->items->test_mem_obj);
#endif
}

STEP int *read_buff(t_cl *cl, int NDRange) { return libcl_read(cl, cl->items->c_mem_obj, NDRange); }

static void release(t_cl *cl, cl_mem *buffer) {
  if (*buffer) cl->dev_info->ret = clReleaseMemObject(*buffer);
  *buffer = NULL;
}

STEP void cl_clean_mem_objs(t_cl *cl) {
  release(cl, &cl->items->a_mem_obj);
  release(cl, &cl->items->b_mem_obj);
  release(cl, &cl->items->c_mem_obj);
#ifndef LIBCL_WITHOUT_TEST
  release(cl, &cl->items->test_mem_obj);
#endif
}

STEP void cl_clean_up(t_cl *cl) { cl_clean_mem_objs(cl); }

STEP void cl_clean_structs(t_cl *cl, t_elems *elems) {
  if (cl) {
    libcl_forget(cl);
    free(cl->kernel_src->source_str);
    free(cl->kernel_src);
    free(cl->context);
    free(cl->dev_info);
    free(cl->items);
    free(cl);
  }
  if (elems) {
    free(elems->a);
    free(elems->b);
    free(elems);
  }
}
