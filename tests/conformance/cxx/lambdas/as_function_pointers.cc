#include <cstdio>
#include <cstdlib>

volatile int n = 9;

struct Point {
  float x, y;
};
struct Rule {
  const char *name;
  Point (*move)(Point);
};

const Rule rules[] = {{"halve", [](Point p) { return Point{p.x / 2, p.y / 2}; }},
                      {"turn", [](Point p) { return Point{-p.y, p.x}; }},
                      {"shift", [](auto p) { return p.x += 3, p; }}};

int main() {
  Point path[16] = {{1, 2}};
  for (int i = 1; i < n; i++) {
    const Rule &rule = rules[i * i % 7 % 3];
    path[i] = rule.move(path[i - 1]);
    printf("%s ", rule.name);
  }
  std::qsort(path, n, sizeof *path, [](const void *a, const void *b) {
    const auto key = [](const void *p) {
      return static_cast<const Point *>(p)->x * 64 + static_cast<const Point *>(p)->y;
    };
    return (key(a) > key(b)) - (key(a) < key(b));
  });
  for (int i = 0; i < n; i++) printf("%g,%g ", path[i].x, path[i].y);
  printf("\n");
  return 0;
}
