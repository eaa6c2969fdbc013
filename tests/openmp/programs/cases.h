/* A program runs the one case that its argument names. What a CASE prints must be what gcc's build prints, which runs
   the regions on the host. A DEVICE_CASE checks itself, and a FAILING_CASE must end with an error that has its words.
 */
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static struct {
  const char *name;
  void (*run)(void);
} cases[128];
static int case_count;

#define CASE(title)                                                                                                    \
  static void case_##title(void);                                                                                      \
  __attribute__((constructor)) static void add_##title(void) {                                                         \
    cases[case_count].name = #title;                                                                                   \
    cases[case_count++].run = case_##title;                                                                            \
  }                                                                                                                    \
  static void case_##title(void)
#define DEVICE_CASE(title) CASE(title)
#define FAILING_CASE(title, ...) CASE(title)

#define EXPECT(condition)                                                                                              \
  ((condition) ? puts("right") : (printf("line %d: not " #condition "\n", __LINE__), exit(2), 0))

enum { N = 1000 };

static inline int *counting(int n) {
  int *values = (int *)malloc(n * sizeof *values + 1);
  for (int i = 0; i < n; i++) values[i] = i * 7 % 101 - 30;
  return values;
}

static inline void show(const int *values, int n) {
  unsigned long hash = 0;
  for (int i = 0; i < n; i++) hash = hash * 1000003 + (unsigned)values[i];
  printf("%d values, %lx\n", n, hash);
}

int main(int argc, char **argv) {
  for (int i = 0; argc == 2 && i < case_count; i++)
    if (strcmp(cases[i].name, argv[1]) == 0) return cases[i].run(), 0;
  return 3;
}
