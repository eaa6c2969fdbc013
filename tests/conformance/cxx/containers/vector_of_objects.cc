#include <cstdio>
#include <memory>
#include <vector>

volatile int n = 10;

struct Copied {
  int value, *copies;
  Copied(int value, int *copies) : value(value), copies(copies) {}
  Copied(const Copied &other) : value(other.value), copies(other.copies) { ++*copies; }
  Copied &operator=(const Copied &) = default;
};
struct alignas(32) Lanes {
  float values[8];
};

int main() {
  int copies = 0;
  std::vector<Copied> objects;
  std::vector<std::unique_ptr<int>> owners;
  std::vector<Lanes> lanes;
  std::vector<bool> flags(n * 7);
  for (int i = 0; i < n; i++) {
    objects.emplace(objects.begin(), i, &copies);
    owners.insert(owners.begin() + i / 3, std::make_unique<int>(i));
    lanes.push_back({{float(i), i / 2.0f}});
    flags.insert(flags.begin() + i * i, true);
  }
  flags.flip();
  for (int i = 0; i < n; i++)
    printf("%d %d %g %d\n", objects[i].value, *owners[i], lanes[i].values[1], int(flags[i * 9]));
  printf("%d\n", copies);
  return 0;
}
