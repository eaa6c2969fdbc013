#include <cstdio>

volatile int n = 4;

struct Named {
  const char *name = "cell";
  virtual ~Named() = default;
};
struct Cell {
  int age = 0;
  virtual ~Cell() = default;
  virtual Cell *divide() const { return new Cell(*this); }
  virtual Cell &older(int by = 1) { return age += by, *this; }
};
struct Stem : Named, Cell {
  int left = n - 2;
  Stem *divide() const override {
    if (left == 0) return nullptr;
    Stem *child = new Stem(*this);
    return child->left--, child->name = "child", child;
  }
  Stem &older(int by = 100) override { return age += 2 * by, *this; }
};

int main() {
  Cell *cells[] = {new Cell, new Stem};
  for (int i = 0; i < 2 * n; i++) {
    Cell *&cell = cells[i % 2];
    Cell *child = cell->older().older(i).divide();
    printf("%d %s\n", cell->age, !child ? "none" : i % 2 ? static_cast<Stem *>(child)->name : "plain");
    if (child) delete cell, cell = child;
  }
  for (Cell *cell : cells) delete cell;
  return 0;
}
