#include <cstdio>

volatile int n = 14;

template <class T, auto before, int capacity> class Heap {
public:
  void push(T value) {
    int at = size_++;
    for (; at > 0 && before(value, items_[(at - 1) / 2]); at = (at - 1) / 2) items_[at] = items_[(at - 1) / 2];
    items_[at] = value;
  }
  T pop() {
    const T top = items_[0], last = items_[--size_];
    int at = 0;
    for (int child; (child = 2 * at + 1) < size_; at = child) {
      child += child + 1 < size_ && before(items_[child + 1], items_[child]);
      if (!before(items_[child], last)) break;
      items_[at] = items_[child];
    }
    return items_[at] = last, top;
  }

private:
  T items_[capacity];
  int size_ = 0;
};

struct Job {
  short due;
  char name;
};
template <class T> bool greater(T a, T b) { return a > b; }
template <auto member> bool by(Job a, Job b) { return a.*member < b.*member; }
template <template <class, auto, int> class Queue, class T, auto order> using Small = Queue<T, order, 16>;

int main() {
  Small<Heap, double, greater<double>> numbers;
  Small<Heap, Job, by<&Job::due>> jobs;
  for (int i = 0; i < n; i++) numbers.push(i * 7 % 17 / 4.0), jobs.push({short(i * 5 % 17), char('a' + i)});
  for (int i = 0; i < n; i++) printf("%g%c ", numbers.pop(), jobs.pop().name);
  printf("\n");
  return 0;
}
