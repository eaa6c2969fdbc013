/* Both generations of Telajax. The argument names a group of checks. */
#define _DEFAULT_SOURCE
#include "check.h"
#include <telajax.h>
#include <unistd.h>

enum { COUNT = 24 };

static const char *const wrapper_text = "void _step(int n, __global float *x, __global float *y);\n"
                                        "__kernel void apply(int n, __global float *x, __global float *y) {\n"
                                        "  _step(n, x, y);\n"
                                        "}\n";
#define STEP(operator)                                                                                                 \
  "#include <stdio.h> \n void _step(int n, float *x, float *y) { for (int i = 0; i < n; i++) y[i] " operator" x[i]; }"

static device_t device;
static int error = 99, count = COUNT;
static float xs[COUNT], ys[COUNT];
static mem_t x, y;

static void bind(kernel_t *kernel) {
  size_t sizes[] = {sizeof count, sizeof(mem_t), sizeof(mem_t)};
  void *values[] = {&count, &x, &y};
  CHECK(telajax_kernel_set_args(3, sizes, values, kernel) == 0);
}

static kernel_t make(const char *wrapper_source, const char *options, const char *source, const char *cflags,
                     const char *lflags) {
  char name[] = "apply";
  wrapper_t wrapper = telajax_wrapper_build(name, wrapper_source, options, &device, &error);
  CHECK(error == 0 && wrapper._program);
  name[0] = '?';
  kernel_t kernel = telajax_kernel_build(source, cflags, lflags, &wrapper, &device, &error);
  CHECK(error == 0 && telajax_wrapper_release(&wrapper) == 0);
  bind(&kernel);
  return kernel;
}

static void fetch(void) {
  CHECK(telajax_device_waitall(&device) == 0 && telajax_device_mem_read(&device, y, ys, sizeof ys) == 0);
}

static void run_once(kernel_t kernel) {
  CHECK(telajax_kernel_enqueue(&kernel, &device, NULL) == 0 && telajax_kernel_wait(&kernel) == 0);
  CHECK(telajax_kernel_release(&kernel) == 0);
  fetch();
}

/* Slow, so that a wait which does not cover it returns first. */
static void CL_CALLBACK note_end(cl_event event, cl_int status, void *end) {
  usleep(30000);
  CHECK(status == CL_COMPLETE);
  CHECK(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof(cl_ulong), end, NULL) == CL_SUCCESS);
}

static void CL_CALLBACK release_kernel(cl_event event, cl_int status, void *kernel) {
  CHECK(event && status == CL_COMPLETE && telajax_kernel_release((kernel_t *)kernel) == 0);
}

static void first_generation(void) {
  cl_ulong ends[3] = {0, 0, 0};
  kernel_t kernel = make(wrapper_text, NULL, STEP("+="), " -std=c99 ", "");
  CHECK(kernel._work_dim == 3 && kernel._globalSize[2] == 1 && kernel._localSize[0] == 1);
  CHECK(telajax_kernel_enqueue(&kernel, &device) == 0 && telajax_kernel_set_callback(note_end, ends, &kernel) == 0);
  CHECK(telajax_device_waitall(&device) == 0 && ends[0] != 0);
  CHECK(telajax_kernel_enqueue(&kernel, &device) == 0 && telajax_kernel_set_callback(note_end, ends + 1, &kernel) == 0);
  CHECK(telajax_kernel_wait(&kernel) == 0 && ends[1] > ends[0]);
  CHECK(telajax_kernel_enqueue(&kernel, &device) == 0 && telajax_kernel_set_callback(note_end, ends + 2, &kernel) == 0);
  CHECK(telajax_kernel_set_callback(release_kernel, &kernel, &kernel) == 0);
  fetch();
  CHECK(ends[2] > ends[1] && !kernel._kernel && telajax_kernel_wait(&kernel) == 0);
  for (int i = 0; i < COUNT; ++i) CHECK(ys[i] == 100 + 3 * i);

  kernel = telajax_kernel_build(STEP("-="), NULL, NULL, "apply", wrapper_text, &device, &error);
  CHECK(error == 0);
  bind(&kernel);
  run_once(kernel);
  for (int i = 0; i < COUNT; ++i) CHECK(ys[i] == 100 + 2 * i);
}

static void events(void) {
  kernel_t kernel = make(wrapper_text, NULL, STEP("+="), " -std=c99 ", "");
  event_t gate = clCreateUserEvent(device._context, NULL), all[4];
  cl_ulong ends[4] = {0, 0, 0, 0};
  for (int i = 0; i < COUNT; ++i) xs[i] = -i, ys[i] = 7;
  CHECK(telajax_device_mem_write(&device, x, xs, sizeof xs, 1, &gate, all) == 0);
  CHECK(telajax_device_mem_write(&device, y, ys, sizeof ys, 1, all, all + 1) == 0);
  for (int i = 0; i < 2; ++i) CHECK(telajax_event_set_callback(note_end, ends + i, all[i]) == 0);
  usleep(60000);
  CHECK(ends[0] == 0 && clSetUserEventStatus(gate, CL_COMPLETE) == CL_SUCCESS);
  CHECK(telajax_event_wait(2, all) == 0 && ends[0] != 0 && ends[1] >= ends[0]);
  CHECK(telajax_kernel_enqueue(&kernel, &device, all + 2) == 0);
  CHECK(telajax_device_mem_read(&device, y, ys, sizeof ys, 1, all + 2, all + 3) == 0);
  for (int i = 2; i < 4; ++i) CHECK(telajax_event_set_callback(note_end, ends + i, all[i]) == 0);
  CHECK(telajax_event_wait(1, all + 3) == 0 && ends[2] > ends[1] && ends[3] >= ends[2]);
  for (int i = 0; i < COUNT; ++i) CHECK(ys[i] == 7 - i);
  CHECK(telajax_device_mem_read(&device, x, ys, sizeof ys, 2, all, NULL) == 0 && ys[5] == -5);
  for (int i = 0; i < 4; ++i) CHECK(telajax_event_release(all[i]) == 0);
  CHECK(telajax_event_release(gate) == 0 && telajax_kernel_release(&kernel) == 0);
}

static void two_bodies(void) {
  wrapper_t wrapper = telajax_wrapper_build("apply", wrapper_text, NULL, &device, NULL);
  kernel_t add = telajax_kernel_build(STEP("+="), " -std=c99 ", NULL, &wrapper, &device, NULL);
  kernel_t times = telajax_kernel_build(STEP("*="), NULL, NULL, &wrapper, &device, NULL);
  bind(&add);
  bind(&times);
  run_once(times);
  run_once(add);
  for (int i = 0; i < COUNT; ++i) CHECK(ys[i] == 100 * i + i);
  CHECK(telajax_wrapper_release(&wrapper) == 0);
}

static void ranges_and_flags(void) {
  const size_t global[] = {6, 4}, local[] = {3, 2};
  kernel_t kernel = make("void put(__global float *y, unsigned long *scratch, int place);\n"
                         "unsigned long seven();\n"
                         "__kernel void apply(int n, __global float *x, __global float *y) {\n"
                         "  unsigned long mine = get_local_id(0) + SCALE * get_local_id(1);\n"
                         "  put(y, &mine, get_global_id(0) + 6 * get_global_id(1));\n"
                         "  if (get_global_id(0) + get_global_id(1) == 0) printf(\"%d %d\\n\", (int)mine, seven());\n"
                         "}",
                         "-D SCALE=10 -cl-mad-enable -cl-std=CL1.1",
                         "\xEF\xBB\xBFunsigned long seven() { return sizeof TEXT; }\r\n"
                         "void put(float *y, unsigned long *scratch, int place) {\r\n"
                         "  y[place] = *scratch + SCALE * sqrt(abs(-16)) + 0 * sizeof(struct timeval);\r\n"
                         "  *scratch += 41;\r\n"
                         "} // the end",
                         "-mhypervisor -c -Werror -DSCALE=1000 '-DTEXT=\"a b $c\"'", "-mhypervisor -lutask -lvbsp -lm");
  CHECK(telajax_kernel_set_dim(2, global, local, &kernel) == 0);
  run_once(kernel);
  for (int i = 0; i < COUNT; ++i) CHECK(ys[i] == 4000 + i % 3 + 10 * (i / 6 % 2));
}

static void printing(void) {
  run_once(make(wrapper_text, "", "void _step(int n, float *x, float *y) { printf(\"%d %.1f\\n\", n, x[3] + *y); }",
                "-mhypervisor", "-lutask"));
}

static void cycles(void) {
  run_once(make(wrapper_text, NULL,
                "void _step(int n, float *x, float *y) {\n"
                "  unsigned long start = __k1_read_dsu_timestamp();\n"
                "  for (int i = 0; i < 1000; i++) ((volatile float *)y)[1] += 1;\n"
                "  y[0] = __k1_read_dsu_timestamp() - start;\n"
                "}",
                NULL, NULL));
  CHECK(ys[0] >= 100 && ys[1] == 1100);
}

static void fails_to_build(const char *name, const char *source, const char *cflags) {
  wrapper_t wrapper = telajax_wrapper_build(name, wrapper_text, NULL, &device, &error);
  CHECK(error == 0);
  kernel_t kernel = telajax_kernel_build(source, cflags, NULL, &wrapper, &device, &error);
  CHECK(error == -1 && telajax_kernel_enqueue(&kernel, &device) == -1 && telajax_wrapper_release(&wrapper) == 0);
}

static void no_compiler(void) { fails_to_build("apply", STEP("/="), NULL); }

static void mistakes(void) {
  fails_to_build("apply", NULL, NULL);
  fails_to_build("apply", "\n\nvoid _step(int n, float *x, float *y) { y[0] = missing; }", "-DA -DB");
  fails_to_build("apply", "void other(void) {}", NULL);
  fails_to_build("aplpy", STEP("+="), " -std=c99 ");
  fails_to_build("apply", STEP("+="), "--no-such-flag");
  telajax_kernel_build(STEP("+="), NULL, NULL, NULL, &device, &error);
  CHECK(error == -1);
  telajax_wrapper_build("apply", "\n__kernel void apply() { oops; }", "-DA", &device, &error);
  CHECK(error == -1);
  CHECK(!telajax_device_mem_alloc((size_t)1 << 60, TELAJAX_MEM_READ_WRITE, &device, &error) && error == -1);
  CHECK(telajax_device_mem_write(&device, x, xs, sizeof xs + 1) == -1 && telajax_device_mem_release(NULL) == -1);

  const size_t global[] = {10, 1, 1, 1}, local[] = {4, 1, 1, 1};
  kernel_t kernel = make(wrapper_text, NULL,
                         "#include <assert.h>\nvoid _step(int n, float *x, float *y) { assert(!n); }", NULL, NULL);
  CHECK(telajax_kernel_wait(&kernel) == -1 && telajax_kernel_set_dim(4, global, local, &kernel) == -1);
  CHECK(telajax_kernel_enqueue(&kernel, &device) == 0 && telajax_device_waitall(&device) == -1);
  CHECK(telajax_kernel_set_dim(1, global, local, &kernel) == 0 && telajax_kernel_enqueue(&kernel, &device) == -1);
  size_t size = sizeof(double);
  void *value = xs;
  CHECK(telajax_kernel_set_args(1, &size, &value, &kernel) == -1 && telajax_kernel_release(&kernel) == 0);

  /* After a refusal the kernel still holds the earlier arguments, and must not run with them. */
  kernel = make(wrapper_text, NULL, STEP("+= 0 *"), NULL, NULL);
  event_t event = (event_t)xs;
  CHECK(telajax_kernel_set_args(1, &size, &value, &kernel) == -1);
  CHECK(telajax_kernel_enqueue(&kernel, &device, &event) == -1 && !event);
  event = (event_t)xs;
  CHECK(telajax_device_mem_read(&device, x, xs, sizeof xs + 1, 0, NULL, &event) == -1 && !event);
  bind(&kernel);
  run_once(kernel);
  CHECK(ys[0] == 100);
}

static void describe(void) {
  char name[256];
  cl_command_queue_properties properties;
  clGetDeviceInfo(device._device_id, CL_DEVICE_NAME, sizeof name, name, NULL);
  clGetCommandQueueInfo(device._queue, CL_QUEUE_PROPERTIES, sizeof properties, &properties, NULL);
  printf("%s, %s\n", name, properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE ? "out of order" : "in order");
}

static void run_group(const char *name) {
  void (*const groups[])(void) = {first_generation, events,      two_bodies, ranges_and_flags, printing,
                                  cycles,           no_compiler, mistakes,   describe};
  const char *const names[] = {"first_generation", "events",      "two_bodies", "ranges_and_flags", "printing",
                               "cycles",           "no_compiler", "mistakes",   "describe"};
  for (size_t i = 0; i < sizeof names / sizeof *names; ++i)
    if (strcmp(name, names[i]) == 0) {
      groups[i]();
      return;
    }
  CHECK(!"a known group");
}

int main(int argc, char **argv) {
  CHECK(!telajax_is_initialized());
  device = telajax_device_init(0, NULL, &error);
  if (error != 0) return telajax_device_waitall(&device) == -1 ? 3 : 2;
  CHECK(telajax_is_initialized() == 1 && !telajax_is_finalized());
  for (int i = 0; i < COUNT; ++i) xs[i] = i, ys[i] = 100;
  x = telajax_device_mem_alloc(sizeof xs, TELAJAX_MEM_READ_ONLY, &device, NULL);
  y = telajax_device_mem_alloc(sizeof ys, TELAJAX_MEM_READ_WRITE, &device, &error);
  CHECK(error == 0 && TELAJAX_MEM_WRITE_ONLY == CL_MEM_WRITE_ONLY);
  CHECK(telajax_device_mem_write(&device, x, xs, sizeof xs) == 0);
  CHECK(telajax_device_mem_write(&device, y, ys, sizeof ys, 0, NULL, NULL) == 0);

  for (int i = 1; i < argc; ++i) run_group(argv[i]);

  CHECK(telajax_device_mem_release(x) == 0 && telajax_device_mem_release(y) == 0);
  device_t copy = device;
  CHECK(telajax_device_finalize(&device) == 0 && telajax_is_finalized() == 1);
  CHECK(telajax_device_waitall(&copy) == -1);
  CHECK(telajax_device_finalize(&device) == 0 && telajax_device_finalize(&copy) == 0);
  return 0;
}
