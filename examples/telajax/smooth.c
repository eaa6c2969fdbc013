/* Smooths the rows of an image with a C function that is compiled at run time. One work-item takes one row. */
#include <telajax.h>

enum { WIDTH = 1000, HEIGHT = 256 };

/* The same function serves the device, as text, and the host, as the reference. */
#define FOR_BOTH(...)                                                                                                  \
  static const char *const c_text = #__VA_ARGS__;                                                                      \
  __VA_ARGS__

FOR_BOTH(void smooth_row(int width, const float *in, float *out) {
  out[0] = in[0];
  out[width - 1] = in[width - 1];
  for (int i = 1; i < width - 1; ++i) out[i] = (in[i - 1] + in[i] + in[i + 1]) * 0.25F + in[i] * 0.25F;
})

static const char *const wrapper_text =
    "void smooth_row(int width, __global const float *in, __global float *out);\n"
    "__kernel void smooth(int width, __global const float *in, __global float *out) {\n"
    "  const size_t start = get_global_id(0) * width;\n"
    "  smooth_row(width, in + start, out + start);\n"
    "}\n";

/* Telajax has already printed the cause. */
static void check(int error) {
  if (error != 0) exit(1);
}

static void CL_CALLBACK take_time(cl_event event, cl_int status, void *milliseconds) {
  cl_ulong start = 0, end = 0;
  clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_START, sizeof start, &start, NULL);
  clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL);
  if (status == CL_COMPLETE) *(double *)milliseconds = (double)(end - start) * 1e-6;
}

static float image[HEIGHT][WIDTH], result[HEIGHT][WIDTH], expected[HEIGHT][WIDTH];

int main(void) {
  for (int y = 0; y < HEIGHT; ++y) {
    for (int x = 0; x < WIDTH; ++x) image[y][x] = (float)(x * y % 251);
    smooth_row(WIDTH, image[y], expected[y]);
  }

  int error = 0, width = WIDTH;
  device_t device = telajax_device_init(0, NULL, &error);
  check(error);
  mem_t in = telajax_device_mem_alloc(sizeof image, TELAJAX_MEM_READ_ONLY, &device, &error);
  check(error);
  mem_t out = telajax_device_mem_alloc(sizeof result, TELAJAX_MEM_WRITE_ONLY, &device, &error);
  check(error);
  wrapper_t wrapper = telajax_wrapper_build("smooth", wrapper_text, NULL, &device, &error);
  check(error);
  kernel_t kernel = telajax_kernel_build(c_text, "-O3", NULL, &wrapper, &device, &error);
  check(error);

  size_t rows = HEIGHT, sizes[] = {sizeof width, sizeof(mem_t), sizeof(mem_t)};
  void *values[] = {&width, &in, &out};
  event_t launch = NULL;
  double milliseconds = 0;
  check(telajax_kernel_set_args(3, sizes, values, &kernel));
  check(telajax_kernel_set_dim(1, &rows, NULL, &kernel));
  check(telajax_device_mem_write(&device, in, image, sizeof image, 0, NULL, NULL));
  check(telajax_kernel_enqueue(&kernel, &device, &launch));
  check(telajax_event_set_callback(take_time, &milliseconds, launch));
  check(telajax_device_mem_read(&device, out, result, sizeof result, 1, &launch, NULL));

  int wrong = 0;
  for (int y = 0; y < HEIGHT; ++y)
    for (int x = 0; x < WIDTH; ++x) wrong += result[y][x] != expected[y][x];
  printf("%d rows in %.3f ms; they %s the host\n", HEIGHT, milliseconds, wrong ? "DIFFER from" : "agree with");

  telajax_event_release(launch);
  telajax_kernel_release(&kernel);
  telajax_wrapper_release(&wrapper);
  telajax_device_mem_release(in);
  telajax_device_mem_release(out);
  telajax_device_finalize(&device);
  return wrong != 0;
}
