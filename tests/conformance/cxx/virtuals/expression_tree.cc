#include <cstdio>
#include <memory>

volatile int depth = 4;

struct Expression;
using Tree = std::unique_ptr<Expression>;
struct Expression {
  virtual ~Expression() = default;
  virtual double at(double x) const = 0;
  virtual Tree copy() const = 0;
  virtual Tree derivative() const = 0;
};
struct Linear : Expression {
  double slope, offset;
  Linear(double slope, double offset) : slope(slope), offset(offset) {}
  double at(double x) const override { return slope * x + offset; }
  Tree copy() const override { return Tree(new Linear(*this)); }
  Tree derivative() const override { return Tree(new Linear(0, slope)); }
};
struct Sum : Expression {
  Tree a, b;
  Sum(Tree a, Tree b) : a(std::move(a)), b(std::move(b)) {}
  double at(double x) const override { return a->at(x) + b->at(x); }
  Tree copy() const override { return Tree(new Sum(a->copy(), b->copy())); }
  Tree derivative() const override { return Tree(new Sum(a->derivative(), b->derivative())); }
};
struct Product : Sum {
  using Sum::Sum;
  double at(double x) const override { return a->at(x) * b->at(x); }
  Tree copy() const override { return Tree(new Product(a->copy(), b->copy())); }
  Tree derivative() const override {
    return Tree(new Sum(Tree(new Product(a->derivative(), b->copy())), Tree(new Product(a->copy(), b->derivative()))));
  }
};

int main() {
  Tree tree(new Linear(1, 0));
  for (int i = 1; i <= depth; i++) {
    Tree term(new Linear(i, 0.5));
    tree.reset(i % 2 ? new Product(std::move(tree), std::move(term)) : new Sum(std::move(term), std::move(tree)));
    printf("%g %g %g\n", tree->at(1.5), tree->derivative()->at(1.5), tree->derivative()->derivative()->at(1.5));
  }
  return 0;
}
