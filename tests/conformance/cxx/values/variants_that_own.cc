#include <any>
#include <cstdio>
#include <variant>
#include <vector>

volatile int n = 3;

struct Tree : std::variant<long, std::vector<Tree>> {
  using variant::variant;
};

static Tree grow(int depth) {
  if (depth == 0) return long(n);
  std::vector<Tree> children(depth, grow(depth - 1));
  children.front() = long(depth);
  children.push_back(children.back());
  return children;
}

static long weigh(const Tree &tree) {
  if (tree.index() == 0) return std::get<long>(tree);
  long sum = 0;
  for (const Tree &child : std::get<1>(tree)) sum = sum * 3 + weigh(child);
  return sum;
}

int main() {
  std::any held;
  for (int depth = 0; depth <= n; depth++) {
    if (depth % 2)
      held = grow(depth);
    else
      held = depth * 1.5;
    const std::any copy = held;
    printf("%ld\n", copy.type() == typeid(Tree) ? weigh(std::any_cast<const Tree &>(copy))
                                                : long(*std::any_cast<double>(&copy)));
  }
  return 0;
}
