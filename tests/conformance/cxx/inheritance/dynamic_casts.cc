#include <cstdio>
#include <typeinfo>

volatile int n = 5;

struct Node {
  virtual ~Node() = default;
  int id = 1;
};
struct Drawable : virtual Node {
  int colour = 20;
};
struct Solid : virtual Node {
  int mass = 300;
};
struct Rock : Drawable, Solid {};
struct Ghost : Drawable, private Solid {};
struct Pebble : Rock {};

static Node *make(int kind) {
  switch (kind) {
  case 0: return new Node;
  case 1: return new Solid;
  case 2: return new Rock;
  case 3: return new Ghost;
  default: return new Pebble;
  }
}

int main() {
  for (int kind = 0; kind < n; kind++) {
    Node *node = make(kind);
    const auto *drawable = dynamic_cast<Drawable *>(node);
    const auto *solid = drawable ? dynamic_cast<const Solid *>(drawable) : dynamic_cast<Solid *>(node);
    printf("%s %d %d %d %d\n", typeid(*node).name(), drawable ? drawable->colour : 0, solid ? solid->mass : 0,
           typeid(*node) == typeid(Rock), int(reinterpret_cast<char *>(node) - (char *)dynamic_cast<void *>(node)));
    if (kind == 2 || kind == 4) printf("%d\n", dynamic_cast<Rock &>(*node).mass);
    delete node;
  }
  return 0;
}
