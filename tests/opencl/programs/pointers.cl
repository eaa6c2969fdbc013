// x holds 0, 1, 2, 3, which keeps each choice from the compiler.
#define OVERLOADED __attribute__((overloadable))
typedef struct span {
  global int *data;
  int size;
} span;

OVERLOADED global int *either(global int *a, private int *b, int second);
OVERLOADED private int *either(private int *a, global int *b, int second);
OVERLOADED local int *either(local int *a, global int *b, int second);
OVERLOADED global int *find(global int *values, int count, int wanted);
OVERLOADED private int *find(private int *values, int count, int wanted);
OVERLOADED local int *find(local int *values, int count, int wanted);
OVERLOADED constant int *find(constant int *values, int count, int wanted);
global const int *prime(int n);
constant int *table(void);
global const char *word(int n);
global int *counter(int n);
global int *boxed(int v);
span span_of(global int *a, private int *b, int second);
void choose(global int **chosen, global int *a, private int *b, int second);
void advance(span *span);

constant int squares[] = {0, 1, 4, 9};

kernel void in_their_spaces(global int *x) {
  int own[2] = {50, 60};
  local int shared[2];
  shared[0] = 70, shared[1] = 80;
  const int no = x[0], yes = x[1];
  x[0] = *either(x + 3, own, no), x[1] = *either(own, x, no), x[2] = *either(shared, x, no);
  x[3] = *find(own, 2, 60 * yes) + *find(shared, 2, 80 * yes) + *find(squares, 4, 9 * yes);
}

kernel void null(global int *x) {
  int own[1] = {50};
  local int shared[1];
  shared[0] = 70;
  const int absent = -x[1];
  x[0] = !find(x, 4, absent), x[1] = !find(own, 1, absent), x[2] = !find(shared, 1, absent);
  x[3] = !find(squares, 4, absent);
}

kernel void of_the_c(global int *x) {
  x[0] = *prime(x[3]), x[1] = word(x[1])[0], x[2] = *counter(x[2]), x[3] = *boxed(x[3] + 1);
}

kernel void in_memory(global int *x) {
  int own = 50;
  global int *chosen;
  choose(&chosen, x + 3, &own, x[0]);
  span rest = span_of(x + 1, &own, x[0]);
  advance(&rest);
  x[0] = *chosen, x[1] = *rest.data;
}

kernel void private_as_global(global int *x) {
  int own = 50;
  x[0] = *either(x, &own, x[1]);
}

kernel void global_as_private(global int *x) {
  int own = 50;
  x[0] = *either(&own, x + 3, x[1]);
}

kernel void global_as_local(global int *x) {
  local int shared;
  shared = 70;
  x[0] = *either(&shared, x + 3, x[1]);
}

kernel void table_as_constant(global int *x) { x[0] = table()[x[3]]; }

kernel void private_in_result(global int *x) {
  int own = 50;
  x[0] = *span_of(x, &own, x[1]).data;
}

kernel void private_through_parameter(global int *x) {
  int own = 50;
  global int *chosen;
  choose(&chosen, x, &own, x[1]);
  x[0] = *chosen;
}
