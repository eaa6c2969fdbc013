#include <cstdio>

volatile int n = 9;

struct Source {
  int given = 0;
  virtual int get() = 0;
};
struct Sink {
  int taken = 0;
  virtual void put(int value) = 0;
};
struct Padding {
  char bytes[13] = {};
};

struct Queue : Padding, Source, Sink {
  int items[16];
  int get() override { return items[given++]; }
  void put(int value) override { items[taken++] = value; }
};
struct Stack : Sink, Padding, Source {
  int items[16];
  int get() override { return items[taken - ++given]; }
  void put(int value) override { items[taken++ - given] = value * 2; }
};

[[gnu::noinline]] static Sink *as_sink(Queue *queue) { return queue; }

int main() {
  Queue queue;
  Stack stack;
  Sink *sinks[] = {as_sink(&queue), &stack};
  Source *sources[] = {&queue, &stack};
  for (int i = 0; i < n; i++) sinks[i % 2]->put(i * i);
  for (int i = 0; i < n; i++) printf("%d ", sources[i % 2]->get());
  printf("%d %d %d\n", static_cast<Queue *>(sinks[0]) == &queue, as_sink(n ? nullptr : &queue) == nullptr,
         int(reinterpret_cast<char *>(sources[1]) - reinterpret_cast<char *>(sinks[1])));
  return 0;
}
