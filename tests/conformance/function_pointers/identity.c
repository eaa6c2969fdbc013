#include <stdio.h>

static int a(void) { return 1; }

static int b(void) { return 1; }

static void never_called(int x) { printf("%d", x); }

int object;

int main(void) {
  void *volatile all[] = {a, b, never_called, a, NULL, &object};
  for (int i = 0; i < 6; i++) {
    for (int j = 0; j < 6; j++) printf("%d", all[i] == all[j]);
    puts("");
  }
}
