#include <cstdio>

volatile int n = 6;
const int limits[] = {5, 40, 17};

[[gnu::noinline]] static void mix(int &a, int &b, const int &c) { a += c, b *= c, a -= b % 7; }
static const int &larger(const int &a, const int &b) { return a < b ? b : a; }
template <int size> int (&row(int (&grid)[3][size], int at))[size] { return grid[at % 3]; }

struct View {
  int &first, &last;
};

int main() {
  int grid[3][4] = {{1, 2, 3, 4}, {5, 6, 7, 8}, {9, 10, 11, 12}};
  int &heap = *new int(n);
  for (int i = 0; i < n; i++) {
    auto &[a, b, c, d] = row(grid, i);
    const View view{i % 2 ? a : heap, i % 3 ? d : a};
    mix(view.first, view.last, i == 4 ? view.first : larger(limits[i % 3], b));
    (c < heap ? c : heap) += i;
    printf("%d %d %d %d\n", a, c, d, heap);
  }
  delete &heap;
  return 0;
}
