/* Prints each check that fails. The kernels are also compiled into this file, as the reference. */
#include "kernels.h"

#include "kernels.c"

#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static int failures;
static oclkit_device *device;

static void expect(int holds, int line) {
  if (!holds) printf("line %d failed; the last message is: %s\n", line, oclkit_message());
  failures += !holds;
}

static int says(oclkit_status status, const char *text) { return status < 0 && strstr(oclkit_message(), text); }

#define CHECK(condition) expect(condition, __LINE__)
#define OK(call) CHECK((call) == OCLKIT_OK)
#define FAILS(call, text) CHECK(says(call, text))

static void buffers(void) {
  float values[6] = {1, 2, 3, 4, 5, 6}, got[6];
  oclkit_float_buffer x = {0}, y = {0}, part = {0};
  FAILS(oclkit_read(x, got, 6), "never created");
  OK(oclkit_create(&x, device, 6, values));
  OK(oclkit_create(&y, device, 6, NULL));
  OK(oclkit_slice(&part, x, 4, 2));
  OK(oclkit_fill(part, 9));
  OK(oclkit_write_part(x, ((float[]){-1}), 1, 1));
  OK(oclkit_read_part(y, got, 1, 5));
  CHECK(got[0] == 0 && oclkit_size(part) == 2);
  OK(oclkit_copy(y, x));
  OK(oclkit_read(y, got, 6));
  CHECK(got[0] == 1 && got[1] == -1 && got[3] == 4 && got[4] == 9 && got[5] == 9);
  FAILS(oclkit_read(x, got, 5), "has 6 elements, but the host's side has 5");
  FAILS(oclkit_read(x, NULL, 6), "null");
  FAILS(oclkit_write_part(x, values, 3, 4), "do not fit");
  FAILS(oclkit_create(&x, device, -5, NULL), "negative: -5");
  FAILS(oclkit_create(&x, NULL, 1, NULL), "never opened");
  oclkit_free(x);
  oclkit_free(x);
  FAILS(kernels_saxpy(device, 6, 1, x, y), "saxpy: argument 2: the buffer was never created, or has been freed");
  OK(oclkit_read(part, got, 2));
  oclkit_free(y);
  oclkit_free(part);
}

static void ranges(void) {
  int got[3][4], wanted[3][4] = {{0}}, calls = 0;
  oclkit_int_buffer grid;
  OK(oclkit_create(&grid, device, 12, NULL));
  OK(kernels_label(device, oclkit_between(oclkit_range2(1, 1), oclkit_range2(3, 3)), 4, 3, grid));
  OK(kernels_label(device, {4, (size_t)1}, (calls++, 4), 3, grid));
  for (int y = 0; y < 3; ++y)
    for (int x = 0; x < 4; ++x)
      if (y == 0 || (x >= 1 && x < 3)) label(x, y, 4, 3, wanted);
  OK(oclkit_read(grid, got, 12));
  CHECK(memcmp(got, wanted, sizeof got) == 0 && calls == 1);
  FAILS(kernels_label(device, 12, 4, 3, grid), "2 indices");
  FAILS(kernels_label(device, {4, 4}, 4, 4, grid), "those extents need 16");
  FAILS(kernels_label(device, {1, 1}, (size_t)1 << 40, 3, grid), "1099511627776, which does not fit");
  int64_t total = 5;
  OK(kernels_count(device, {2, 3, 4}, &total));
  CHECK(total == 5 + 12 * 1 + 10 * 8 * 3 + 100 * 6 * 6);

  oclkit_float_buffer x;
  float row[4] = {1, 2, 3, 4};
  const struct {
    float lanes[4];
  } shift = {{0, 0, 0, 10}};
  OK(oclkit_create(&x, device, 4, row));
  OK(kernels_reverse(device, oclkit_with_local(4, 2), x, 2, shift));
  OK(oclkit_read(x, row, 4));
  CHECK(row[0] == 12 && row[1] == 11 && row[2] == 14 && row[3] == 13);
}

static void reductions_and_variables(void) {
  const double values[6] = {3, 1, 4, 1, 5, 2};
  double peak = 0, wanted_peak = 0, got_gain = 0;
  int bins[4] = {1}, wanted_bins[4] = {1}, short_bins[3] = {0}, got_table[6];
  oclkit_double_buffer x, peaks;
  OK(oclkit_create(&x, device, 6, values));
  OK(oclkit_create(&peaks, device, 1, NULL));
  gain = 0.5, table[1][2] = 7;
  OK(kernels_set_gain(device, 0.5f));
  OK(kernels_set_table(device, table[0]));
  for (int i = 0; i < 6; ++i) survey(i, values, &wanted_peak, wanted_bins);
  OK(kernels_survey(device, 6, x, &peak, bins));
  CHECK(peak == wanted_peak && memcmp(bins, wanted_bins, sizeof bins) == 0);
  OK(kernels_survey(device, oclkit_between(1, 4), x, peaks, bins));
  OK(oclkit_read(peaks, &peak, 1));
  FAILS(kernels_survey(device, 6, x, &peak, short_bins), "got 3 elements for a reduction of 4");
  OK(kernels_get_gain(device, &got_gain));
  OK(kernels_get_table(device, got_table));
  CHECK(peak == 2 && got_gain == 0.5 && got_table[5] == 7);
}

static void structs_and_scalars(void) {
  typedef OCLKIT_BUFFER(struct particle) particle_buffer;
  struct particle all[2] = {{{1, 2}, 3, {0}}, {{4, 5}, 6, {0}}};
  particle_buffer particles;
  OK(oclkit_create(&particles, device, 2, all));
  OK(kernels_set_origin(device, all[0]));
  OK(kernels_push(device, 2, particles, ((struct vec){10, 20})));
  OK(oclkit_read(particles, all, 2));
  CHECK(all[1].at.x == 14 && all[1].at.y == 25 && all[1].mass == 9 && all[1].tags[2] == 1);

  struct flags mine = {.low = 2, .high = -3, .real = 1.5f};
  OK(kernels_set_flags(device, mine));
  OK(kernels_step_flags(device));
  OK(kernels_get_flags(device, &mine));
  CHECK(mine.low == 3 && mine.high == -4 && mine.real == -1.5f);

  double got[4];
  oclkit_double_buffer out;
  OK(oclkit_create(&out, device, 4, NULL));
  OK(kernels_mix(device, mine.high, UINT64_MAX, true, 1 + 2 * I, out, oclkit_null(oclkit_float_buffer)));
  OK(oclkit_read(out, got, 4));
  CHECK(got[0] == -4 && got[1] == 15 && got[2] == 2 && got[3] == -1);
}

static void by_name(void) {
  const oclkit_module *module = NULL;
  const oclkit_source source = {"add.cl",
                                "__kernel void add(__global int *x, int n) { x[get_global_id(0)] += N * n; }"};
  FAILS(oclkit_compile(&module, device, &source, 1, NULL), "'N'");
  FAILS(oclkit_load(&module, "absent.so"), "absent.so");
  OK(oclkit_compile(&module, device, &source, 1, ((const char *[]){"-DN=3", NULL})));
  oclkit_int_buffer x;
  int got[2];
  OK(oclkit_create(&x, device, 2, NULL));
  const oclkit_range range = oclkit_range1(2);
  const oclkit_argument arguments[] = {oclkit_buffer(x), oclkit_value(5L)};
  OK(oclkit_launch(module, device, "add", &range, arguments, 2));
  OK(oclkit_read(x, got, 2));
  CHECK(got[1] == 15);
  FAILS(oclkit_launch(&oclkit_module_kernels, device, "add", &range, arguments, 2), "saxpy");
  oclkit_release(module);
  FAILS(oclkit_launch(module, device, "add", &range, arguments, 2), "has been freed");
}

static void faults_and_fork(void) {
  oclkit_status status = kernels_require(device, 0);
  if (status == OCLKIT_OK) status = oclkit_finish(device);
  CHECK(status == OCLKIT_FAULT && strstr(oclkit_message(), "condition"));
  fflush(stdout);
  if (fork() == 0) _exit(says(oclkit_close(device), "after fork()") ? 7 : 1);
  wait(&status);
  CHECK(WEXITSTATUS(status) == 7);
  OK(oclkit_close(device));
  FAILS(oclkit_finish(device), "has been closed");
}

int main(void) {
  FAILS(oclkit_open(&device, "#99"), "no OpenCL device");
  oclkit_check(oclkit_open(&device, NULL));
  oclkit_device_info info;
  OK(oclkit_describe(device, &info));
  CHECK(*info.name && info.compute_units > 0 && info.max_buffer_size <= info.memory_size);
  buffers();
  ranges();
  reductions_and_variables();
  structs_and_scalars();
  by_name();
  faults_and_fork();
  printf("%d failures\n", failures);
  return failures != 0;
}
