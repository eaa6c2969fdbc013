#include <stdio.h>

typedef int Unary(int);

static int twice(int x) { return 2 * x; }

static int negate(int x) { return -x; }

__attribute__((noinline)) Unary *choose(int which) { return which ? twice : &negate; }

Unary *(*volatile chooser)(int) = choose;

int main(void) { printf("%d %d %d\n", chooser(1)(21), (***chooser(0))(5), chooser(1) == twice); }
