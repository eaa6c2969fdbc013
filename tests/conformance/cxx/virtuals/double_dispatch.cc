#include <cstdio>

volatile int n = 7;

struct Circle;
struct Box;
struct Overlap {
  float depth;
  int kind;
  double area;
};

struct Shape {
  float x = 0;
  virtual Overlap meet(const Shape &other) const = 0;
  virtual Overlap with(const Circle &circle) const = 0;
  virtual Overlap with(const Box &box) const = 0;
};
struct Circle : Shape {
  float radius = 1.5f;
  Overlap meet(const Shape &other) const override { return other.with(*this); }
  Overlap with(const Circle &other) const override { return {radius + other.radius - (x - other.x), 0, 3.0 * radius}; }
  Overlap with(const Box &box) const override;
};
struct Box : Shape {
  float half = 2;
  Overlap meet(const Shape &other) const override { return other.with(*this); }
  Overlap with(const Circle &circle) const override { return {half + circle.radius - (x - circle.x), 1, half * 2.0}; }
  Overlap with(const Box &other) const override { return {half + other.half - (x - other.x), 2, half * other.half}; }
};
Overlap Circle::with(const Box &box) const { return box.with(*this); }

int main() {
  Circle circles[8];
  Box boxes[8];
  Shape *shapes[8];
  for (int i = 0; i < n; i++) {
    shapes[i] = i * n % 5 < 2 ? static_cast<Shape *>(circles + i) : boxes + i;
    shapes[i]->x = i * i / 4.0f;
  }
  for (int i = 0; i < n; i++) {
    const Overlap overlap = shapes[i]->meet(*shapes[(i + 2) % n]);
    printf("%g %d %g\n", overlap.depth, overlap.kind, overlap.area);
  }
  return 0;
}
