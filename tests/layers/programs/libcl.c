/* Libcl step by step, in both generations. usage: libcl first|final|log FILE KERNEL COUNT */
#include "libcl.h"

#include "check.h"
#include <string.h>

static void fill(t_elems *elems, int step) {
  for (int i = 0; i < elems->NDRANGE; ++i) elems->a[i] = i, elems->b[i] = step * i;
}

static void expect(int *values, int count, int slope, int start) {
  for (int i = 0; i < count; ++i) CHECK(values[i] == slope * i + start);
  free(values);
}

static void open_device(t_cl *cl, char *file) {
  get_cl_info(cl);
  CHECK(cl->dev_info->platform_id && cl->dev_info->num_platforms >= 1 && cl->dev_info->num_devices >= 1);
  create_context_coms_queue(cl);
  load_kernel_src_code(file, cl);
  CHECK(cl->kernel_src->source_size == strlen(cl->kernel_src->source_str));
}

static t_elems *first(t_cl *cl, char *file, char *kernel, int count) {
  t_elems *elems = init_opencl_elems(count, file, kernel);
  fill(elems, 2);
  open_device(cl, file);
  create_buffs(cl, elems->a, elems->b, count);
  prep_kernel(cl, kernel);
  exec_kernel(cl, count);
  expect(read_buff(cl, count), count, 3, 0);
  CHECK(cl->context->ndrange == (size_t)count && (count % 64 != 0 || cl->context->work_group == 64));

  cl_clean_up(cl);
  CHECK(!cl->items->a_mem_obj && cl->context->kernel);
  create_buffs(cl, elems->b, elems->b, count);
  exec_kernel(cl, count);
  expect(read_buff(cl, count), count, 4, 0);
  cpy_to_buffs(cl, elems->a, elems->a, count);
  set_kernel_args(cl);
  exec_kernel(cl, count);
  expect(read_buff(cl, count), count, 2, 0);

  cl_clean_mem_objs(cl);
  cl_clean_up_all(cl);
  fill(elems, 5);
  expect(opencl_calc(cl, elems), count, 6, 0);
  return elems;
}

static t_elems * final(t_cl *cl, char *file, char *kernel, int count) {
  t_test test = {.val1 = 4, .val2 = 2};
  t_elems *elems = init_opencl_elems(count, file, kernel, "-D EXTRA=100");
  elems->test = &test;
  fill(elems, 2);
  open_device(cl, file);
  prep_kernel(cl, kernel, elems->include_flag);
  create_buffs(cl, elems);
  exec_kernel(cl, count);
  expect(read_buff(cl, count), count, 3, 106);

  cl_clean_up(cl);
  test.val2 = 3;
  create_program(cl);
  build_program(cl, "-D EXTRA=200");
  cl->context->kernel = clCreateKernel(cl->context->program, kernel, NULL);
  create_buffs(cl, elems);
  exec_kernel(cl, count);
  expect(read_buff(cl, count), count, 3, 207);
  expect(opencl_calc(cl, elems), count, 3, 107);
  return elems;
}

int main(int argc, char **argv) {
  CHECK(argc == 5 && MAX_SOURCE_SIZE == 1 << 20);
  t_cl *cl = init_opencl_structs();
  free(cl->items);
  init_user_cl_structs(cl);
  if (strcmp(argv[1], "log") == 0) {
    open_device(cl, argv[2]);
    create_program(cl);
    clBuildProgram(cl->context->program, 0, NULL, "", NULL, NULL);
    print_log(cl);
  }
  t_elems *elems = (strcmp(argv[1], "first") == 0 ? first : final)(cl, argv[2], argv[3], atoi(argv[4]));
  CHECK(cl->dev_info->ret == CL_SUCCESS);
  cl_clean_up(cl);
  cl_clean_up_all(cl);
  cl_clean_structs(cl, elems);
  return 0;
}
