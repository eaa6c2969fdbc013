#include <cstdint>
#include <cstdio>
#include <new>

volatile int n = 6;

enum class Kind : std::uint8_t { none, number, span };

struct Span {
  short low, high;
  Span(int low, int high) : low(short(low)), high(short(high)) {}
};

struct Cell {
  Kind kind : 2;
  bool marked : 1;
  int weight : 5;
  union {
    double number;
    Span span;
  };
  Cell() : kind(Kind::none), marked(false), weight(-3) {}
  void set(double value) { kind = Kind::number, number = value; }
  void set(int low, int high) { kind = Kind::span, new (&span) Span(low, high); }
  double size() const { return kind == Kind::number ? number : kind == Kind::span ? span.high - span.low : 0; }
};

int main() {
  Cell cells[8];
  for (int i = 0; i < n; i++) {
    if (i % 2)
      cells[i].set(i / 8.0);
    else
      cells[i].set(-i, i * n);
    cells[i].weight += 3 * i;
    cells[i].marked = i & 2;
  }
  for (const Cell &cell : cells) printf("%d %d %d %g\n", int(cell.kind), cell.marked, cell.weight, cell.size());
  return 0;
}
