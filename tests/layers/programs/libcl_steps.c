/* A stand-in for the sources of a Libcl project: every step, on the bare OpenCL API. The tests make a file of each
   paragraph. Like its model, it leaves new structs unset and released handles in place. */

t_cl *init_opencl_structs(void) {
  t_cl *cl = malloc(sizeof *cl);
  cl->context = malloc(sizeof *cl->context);
  cl->dev_info = malloc(sizeof *cl->dev_info);
  cl->kernel_src = malloc(sizeof *cl->kernel_src);
  init_user_cl_structs(cl);
  return cl;
}

void init_user_cl_structs(t_cl *cl) { cl->items = malloc(sizeof *cl->items); }

t_elems *init_opencl_elems(int NDRange, char *kernel_file, char *function_name, char *build_options) {
  t_elems *elems = malloc(sizeof *elems);
  *elems =
      (t_elems){malloc(4 * NDRange), malloc(4 * NDRange), NDRange, kernel_file, function_name, build_options, NULL};
  return elems;
}

int *opencl_calc(t_cl *cl, t_elems *elems) {
  load_kernel_src_code(elems->kernel_name, cl);
  get_cl_info(cl);
  create_context_coms_queue(cl);
  prep_kernel(cl, elems->function_name, elems->include_flag);
  create_buffs(cl, elems);
  exec_kernel(cl, elems->NDRANGE);
  return read_buff(cl, elems->NDRANGE);
}

void load_kernel_src_code(char *kernel_file, t_cl *cl) {
  t_cl_kernel_src *source = cl->kernel_src;
  source->fd = open(kernel_file, O_RDONLY);
  source->source_str = malloc(MAX_SOURCE_SIZE);
  source->source_size = read(source->fd, source->source_str, MAX_SOURCE_SIZE);
  close(source->fd);
}

void get_cl_info(t_cl *cl) {
  t_cl_dev_info *info = cl->dev_info;
  info->ret = clGetPlatformIDs(1, &info->platform_id, &info->num_platforms);
  info->ret = clGetDeviceIDs(info->platform_id, CL_DEVICE_TYPE_DEFAULT, 1, &info->device_id, &info->num_devices);
}

void create_context_coms_queue(t_cl *cl) {
  cl->context->context = clCreateContext(NULL, 1, &cl->dev_info->device_id, NULL, NULL, NULL);
  cl->context->command_queue = clCreateCommandQueue(cl->context->context, cl->dev_info->device_id, 0, NULL);
}

void create_program(t_cl *cl) {
  const char *texts[] = {"#define FIRST 0\n", cl->kernel_src->source_str};
  const size_t sizes[] = {0, cl->kernel_src->source_size};
  cl->context->program = clCreateProgramWithSource(cl->context->context, 2, texts, sizes, NULL);
}

void build_program(t_cl *cl, char *build_options) {
  if (clBuildProgram(cl->context->program, 0, NULL, build_options, NULL, NULL) != CL_SUCCESS) print_log(cl);
}

void prep_kernel(t_cl *cl, char *function_name, char *build_options) {
  create_program(cl);
  build_program(cl, build_options);
  cl->context->kernel = clCreateKernel(cl->context->program, function_name, NULL);
}

void create_buffs(t_cl *cl, t_elems *elems) {
  cl_mem *const buffers[] = {&cl->items->a_mem_obj, &cl->items->b_mem_obj, &cl->items->c_mem_obj};
  for (int i = 0; i < 3; ++i) *buffers[i] = clCreateBuffer(cl->context->context, 0, 4 * elems->NDRANGE, NULL, NULL);
  cl->items->test_mem_obj =
      clCreateBuffer(cl->context->context, CL_MEM_COPY_HOST_PTR, sizeof(t_test), elems->test, NULL);
  cpy_to_buffs(cl, elems->a, elems->b, elems->NDRANGE);
  set_kernel_args(cl);
}

void cpy_to_buffs(t_cl *cl, int *a, int *b, int NDRange) {
  clEnqueueWriteBuffer(cl->context->command_queue, cl->items->a_mem_obj, CL_TRUE, 0, 4 * NDRange, a, 0, NULL, NULL);
  clEnqueueWriteBuffer(cl->context->command_queue, cl->items->b_mem_obj, CL_TRUE, 0, 4 * NDRange, b, 0, NULL, NULL);
}

void set_kernel_args(t_cl *cl) {
  const cl_mem buffers[] = {cl->items->a_mem_obj, cl->items->b_mem_obj, cl->items->c_mem_obj, cl->items->test_mem_obj};
  for (int i = 0; i < 4; ++i)
    if (buffers[i] && clSetKernelArg(cl->context->kernel, i, sizeof(cl_mem), &buffers[i]) != CL_SUCCESS)
      exit(puts(ARG_ERR));
}

void exec_kernel(t_cl *cl, int NDRange) {
  const size_t global = NDRange, group = 64;
  clEnqueueNDRangeKernel(cl->context->command_queue, cl->context->kernel, 1, NULL, &global, &group, 0, NULL, NULL);
}

int *read_buff(t_cl *cl, int NDRange) {
  int *values = malloc(4 * NDRange);
  clEnqueueReadBuffer(cl->context->command_queue, cl->items->c_mem_obj, CL_TRUE, 0, 4 * NDRange, values, 0, NULL, NULL);
  return values;
}

void cl_clean_mem_objs(t_cl *cl) {
  const cl_mem buffers[] = {cl->items->a_mem_obj, cl->items->b_mem_obj, cl->items->c_mem_obj, cl->items->test_mem_obj};
  for (int i = 0; i < 4; ++i)
    if (clReleaseMemObject(buffers[i]) != CL_SUCCESS) exit(2);
}

void cl_clean_up(t_cl *cl) { cl_clean_mem_objs(cl); }

void cl_clean_up_all(t_cl *cl) {
  clFinish(cl->context->command_queue);
  clReleaseKernel(cl->context->kernel);
  clReleaseProgram(cl->context->program);
  clReleaseCommandQueue(cl->context->command_queue);
  clReleaseContext(cl->context->context);
}

void cl_clean_structs(t_cl *cl, t_elems *elems) {
  void *const parts[] = {
      cl->kernel_src->source_str, cl->kernel_src, cl->context, cl->dev_info, cl->items, cl, elems->a, elems->b, elems};
  for (size_t i = 0; i < sizeof parts / sizeof *parts; ++i) free(parts[i]);
}

void print_log(t_cl *cl) { exit(cl ? 1 : 2); }
