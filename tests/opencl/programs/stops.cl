// In each kernel, a work-item that does not stop adds 100 to its element. The C fails for the work-item 5.
typedef struct pair {
  int first, second;
} pair;
int checked(int v);
void require(int v);
pair paired(int v);
int descend(int v, int depth);
int elsewhere(int v);

#define I get_global_id(0)
#define L get_local_id(0)
#define MEET barrier(CLK_LOCAL_MEM_FENCE)

kernel void in_expression(global int *x) { x[I] = 100 + checked(checked(x[I])); }

static pair through_struct(int v) {
  const pair made = paired(v);
  return made;
}
__attribute__((const, noinline)) int2 through_vector(int v) { return (int2)(through_struct(v).first, 100); }
kernel void in_helpers(global int *x) {
  const int2 parts = through_vector(x[I]);
  x[I] = parts.x + parts.y;
}

kernel void in_other_file(global int *x) { x[I] = elsewhere(x[I]) + descend(0, 2); }

kernel void in_conditions(global int *x) {
  int sum = 0;
  // The 0 of a call that has failed would never end this loop.
  while (checked(x[I]) + sum < x[I] + 1) sum += checked(x[I]) == x[I];
  for (int n = 0; n < 3 && checked(x[I]) >= 0; require(0), ++n) sum += 33;
  switch (checked(1)) {
  case 1: x[I] += sum ? sum : checked(5);
  }
}

kernel void in_builtins(global int *x) {
  const int parts[] = {as_int(checked(x[I])), max(checked(100), 0), sizeof(checked(5)) - 4};
  x[I] = parts[0] + parts[1] + parts[2];
}

kernel void called(global int *x) { require(x[I]), x[I] += 50; }
kernel void in_called_kernel(global int *x) {
  called(x);
  x[I] += 50;
}

kernel void before_barrier(global int *x) {
  local int tile[8];
  const int own = checked(x[I]);
  tile[7 - L] = own;
  MEET;
  x[I] = tile[7 - L] + 100;
}

kernel void in_loop_with_barriers(global int *x) {
  local int tile[8];
  int sum = 0;
  for (int round = 0;; ++round) {
    if (round == 1) continue;
    if (round == 3) break;
    if (L % 2) require(round == 2 ? x[I] : 0);
    tile[L] = 50;
    MEET;
    sum += tile[7 - L];
    MEET;
  }
  x[I] += sum;
}

int exchange(local int *tile, int v) {
  if (checked(v) < 0) return -1;
  tile[L] = 100;
  MEET;
  return tile[7 - L] + checked(v);
}
kernel void in_helper_with_barrier(global int *x) {
  local int tile[8];
  const int value = exchange(tile, x[I]);
  MEET;
  x[I] = value;
}

kernel void in_condition_of_barrier(global int *x) {
  local int tile[8];
  int rounds = 0;
  while (rounds < 2 + checked(x[I]) - x[I]) {
    tile[L] = ++rounds;
    MEET;
  }
  x[I] += 50 * tile[L];
}

kernel void before_copy(global int *x) {
  local int tile[8];
  tile[L] = checked(x[I]) + 100;
  MEET;
  event_t copied = async_work_group_copy(x + 8 * get_group_id(0), tile, 8, 0);
  wait_group_events(1, &copied);
}

kernel void after_last_barrier(global int *x) {
  local int tile[8];
  tile[L] = 100;
  MEET;
  x[I] = tile[7 - L] + checked(x[I]);
}
