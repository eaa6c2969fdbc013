#include <cstdio>

volatile int n = 5;

struct Slot {
  long *sum = nullptr;
  int value = 7;
  ~Slot() {
    if (sum) *sum = *sum * 10 + value;
  }
};

int main() {
  for (int size = 0; size <= n; size++) {
    long order = 0;
    Slot *slots = new Slot[size];
    int *zeros = new int[size + 2](), *started = new int[size + 2]{n, 2};
    auto *grid = new double[size + 1][3]{{1, 2, 3}};
    for (int i = 0; i < size; i++) slots[i].sum = &order, slots[i].value -= i + zeros[i], zeros[i] = -1;
    delete[] slots;
    printf("%ld %d %d %g\n", order, zeros[size], started[size], grid[size][2]);
    delete[] zeros, delete[] started, delete[] grid;
  }
  return 0;
}
