#include <cstdio>
#include <new>

volatile int n = 10;

struct Filter {
  virtual int apply(int x) const = 0;
};
struct Scale : Filter {
  int by;
  constexpr Scale(int by) : by(by) {}
  int apply(int x) const override { return x * by % 1009; }
};
struct Chain : Filter {
  const Filter &first, &second;
  constexpr Chain(const Filter &first, const Filter &second) : first(first), second(second) {}
  int apply(int x) const override { return second.apply(first.apply(x) + 1); }
};

constexpr Scale constant(3);
Scale global(5);
const Chain both(constant, global);

int main() {
  const Scale local(n);
  static const Scale once(n + 1);
  alignas(Chain) char bytes[sizeof(Chain)];
  const Scale *heap = new Scale(13);
  const Filter *filters[] = {&constant, &global, &both, &local, &once, heap, new (bytes) Chain(local, both)};
  int x = 1;
  for (int i = 0; i < n; i++) printf("%d ", x = filters[i * 3 % 7]->apply(x));
  printf("\n");
  delete heap;
  return 0;
}
