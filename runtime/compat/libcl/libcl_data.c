/* The part of Libcl that knows the structs of cl_user_structs.h. Adapt it if you add buffers to them.
 * LIBCL_WITHOUT_TEST is for the earlier structs, which lack `include_flag`, `test` and `test_mem_obj`. */
#include "libcl.h"

#ifndef LIBCL_WITHOUT_TEST
static size_t test_size = sizeof *((t_elems *)0)->test;

void libcl_set_test_size(size_t bytes) { test_size = bytes; }

t_elems *(init_opencl_elems)(int NDRange, char *kernel_file, char *function_name, char *build_options) {
  t_elems *elems = libcl_init_elems_3(NDRange, kernel_file, function_name);
  elems->include_flag = build_options;
  return elems;
}
#endif

t_elems *libcl_init_elems_3(int NDRange, char *kernel_file, char *function_name) {
  const size_t bytes = libcl_bytes(NDRange, BUFF_CREAT_ERR);
  t_elems *elems = libcl_allocate(1, sizeof *elems);
  elems->a = libcl_allocate(1, bytes);
  elems->b = libcl_allocate(1, bytes);
  elems->NDRANGE = NDRange;
  elems->kernel_name = kernel_file;
  elems->function_name = function_name;
  return elems;
}

t_cl *init_opencl_structs(void) {
  t_cl *cl = libcl_allocate(1, sizeof *cl);
  cl->context = libcl_allocate(1, sizeof *cl->context);
  cl->dev_info = libcl_allocate(1, sizeof *cl->dev_info);
  cl->kernel_src = libcl_allocate(1, sizeof *cl->kernel_src);
  cl->kernel_src->fd = -1;
  init_user_cl_structs(cl);
  return cl;
}

void init_user_cl_structs(t_cl *cl) { cl->items = libcl_allocate(1, sizeof *cl->items); }

int *opencl_calc(t_cl *cl, t_elems *elems) {
  cl_clean_mem_objs(cl);
  libcl_release_kernel(cl);
  load_kernel_src_code(elems->kernel_name, cl);
  if (!cl->context->command_queue) {
    get_cl_info(cl);
    create_context_coms_queue(cl);
  }
#ifdef LIBCL_WITHOUT_TEST
  prep_kernel(cl, elems->function_name, NULL);
#else
  prep_kernel(cl, elems->function_name, elems->include_flag);
#endif
  (create_buffs)(cl, elems);
  exec_kernel(cl, elems->NDRANGE);
  return read_buff(cl, elems->NDRANGE);
}

void libcl_prep_kernel_2(t_cl *cl, char *function_name) {
  prep_kernel(cl, function_name, NULL);
  if (cl->items->c_mem_obj) set_kernel_args(cl);
}

void libcl_create_buffs_4(t_cl *cl, int *a, int *b, int NDRange) {
  const size_t bytes = libcl_bytes(NDRange, BUFF_CREAT_ERR);
  cl->items->a_mem_obj = libcl_buffer(cl, CL_MEM_READ_ONLY, bytes, NULL);
  cl->items->b_mem_obj = libcl_buffer(cl, CL_MEM_READ_ONLY, bytes, NULL);
  cl->items->c_mem_obj = libcl_buffer(cl, CL_MEM_WRITE_ONLY, bytes, NULL);
  cpy_to_buffs(cl, a, b, NDRange);
  if (cl->context->kernel) set_kernel_args(cl);
}

void(create_buffs)(t_cl *cl, t_elems *elems) {
#ifndef LIBCL_WITHOUT_TEST
  cl->items->test_mem_obj = elems->test ? libcl_buffer(cl, CL_MEM_READ_ONLY, test_size, elems->test) : NULL;
#endif
  libcl_create_buffs_4(cl, elems->a, elems->b, elems->NDRANGE);
}

void cpy_to_buffs(t_cl *cl, int *a, int *b, int NDRange) {
  libcl_write(cl, cl->items->a_mem_obj, a, NDRange);
  libcl_write(cl, cl->items->b_mem_obj, b, NDRange);
}

void set_kernel_args(t_cl *cl) {
  libcl_set_argument(cl, 0, cl->items->a_mem_obj);
  libcl_set_argument(cl, 1, cl->items->b_mem_obj);
  libcl_set_argument(cl, 2, cl->items->c_mem_obj);
#ifndef LIBCL_WITHOUT_TEST
  if (cl->items->test_mem_obj) libcl_set_argument(cl, 3, cl->items->test_mem_obj);
#endif
}

int *read_buff(t_cl *cl, int NDRange) { return libcl_read(cl, cl->items->c_mem_obj, NDRange); }

static void release(t_cl *cl, cl_mem *buffer) {
  if (*buffer) cl->dev_info->ret = clReleaseMemObject(*buffer);
  *buffer = NULL;
}

void cl_clean_mem_objs(t_cl *cl) {
  release(cl, &cl->items->a_mem_obj);
  release(cl, &cl->items->b_mem_obj);
  release(cl, &cl->items->c_mem_obj);
#ifndef LIBCL_WITHOUT_TEST
  release(cl, &cl->items->test_mem_obj);
#endif
}

void cl_clean_up(t_cl *cl) { cl_clean_mem_objs(cl); }

void cl_clean_structs(t_cl *cl, t_elems *elems) {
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
