#include <cstdio>
#include <memory>

volatile int n = 5;

struct Node : std::enable_shared_from_this<Node> {
  int value, &alive;
  std::shared_ptr<Node> next;
  std::weak_ptr<Node> previous;
  Node(int value, int &alive) : value(value), alive(++alive) {}
  ~Node() { alive--; }
};

int main() {
  int alive = 0;
  auto head = std::make_shared<Node>(0, alive), tail = head;
  for (int i = 1; i < n; i++) {
    tail->next = i % 2 ? std::make_shared<Node>(i * i, alive) : std::shared_ptr<Node>(new Node(-i, alive));
    tail->next->previous = tail->shared_from_this();
    tail = tail->next;
  }
  for (; head; head = head->next) {
    const auto before = tail->previous.lock();
    printf("%d %d %ld %d\n", head->value, alive, tail.use_count(), before ? before->value : -1);
  }
  auto squares = std::make_unique<int[]>(n);
  const auto count = [&](int *number) { alive += *number, delete number; };
  for (int i = 0; i < n; i++) std::unique_ptr<int, decltype(count)>(new int(squares[i] + i * i), count);
  printf("%d\n", alive);
  return 0;
}
