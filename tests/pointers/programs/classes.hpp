// Classes that hold pointers, for kernels and their host.
#pragma once

#include "data.h"

#include <array>
#include <atomic>
#include <tuple>
#include <utility>

/// A view with the interface of a container.
template <class T> class View {
public:
  using iterator = T *;
  using pointer = T *;

  View() = default;
  View(T *data, long size) : data_(data), size_(size) {}
  T *data() const { return data_; }
  long size() const { return size_; }
  T &operator[](long i) const { return data_[i]; }

private:
  pointer data_ = nullptr;
  long size_ = 0;
};

/// Its constness is that of its elements, as if it owned them.
struct Row {
  using iterator = double *;
  double *first = nullptr;
  long length = 0;

  double *data() { return first; }
  const double *data() const { return first; }
  long size() const { return length; }
};

struct Scaled : View<int> {
  using View::View;
  const int *factor = nullptr;
};

/// A Span is as large as a View.
struct Views {
  View<int> numbers;
  View<Span> spans;
};

struct Root {
  const Node &node;
};

struct Stack {
  std::atomic<Node *> top;
  std::atomic<int> height;
};

struct Function {
  int (*call)(int);
};

using Forest = std::tuple<char, std::pair<int, Node *>, std::array<Node *, 2>>;
