#include <stdio.h>

struct pairs {
  int resume, i, j;
};

__attribute__((noinline)) int next(struct pairs *p) {
  switch (p->resume) {
  case 0:
    for (p->i = 1; p->i < 5; p->i++) {
      for (p->j = 0; p->j < p->i; p->j++) {
        p->resume = 1;
        return p->i * 10 + p->j;
      case 1:;
      }
      p->resume = 2;
      return -p->i;
    case 2:;
    }
  }
  return 0;
}

int main(void) {
  struct pairs p = {0};
  for (int value; (value = next(&p));) printf("%d\n", value);
}
