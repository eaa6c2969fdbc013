#include "classes.hpp"

#include <oclkit/kernel.h>

namespace {
int weight(const Node *node) {
  int sum = 0;
  for (; node; node = node->child[0]) sum += node->key;
  return sum;
}
} // namespace

OCL_KERNEL void scale(ocl_index i, Scaled x) { x[i] *= *x.factor; }
OCL_KERNEL void firsts(ocl_index i, const Views &views) { views.numbers[i] = views.spans[i].data[0]; }
OCL_KERNEL void clear(ocl_index i, View<Span> spans) { spans[i].data[0] = 0; }
OCL_KERNEL void weigh_tree(const Tree &tree, int *out) { *out = weight(tree.root); }
OCL_KERNEL void weigh_root(Root root, int *out) { *out = weight(&root.node); }
OCL_KERNEL void weigh_stack(const Stack *stack, int *out) { *out = weight(stack->top); }

OCL_KERNEL void weigh_forests(ocl_index i, const Forest *forests, int *out) {
  const auto &[tag, one, two] = forests[i];
  out[i] = tag + one.first * weight(one.second) + weight(two[0]) + weight(two[1]);
}

OCL_KERNEL void push(ocl_index i, Node *nodes, Stack *stack) {
  nodes[i] = {static_cast<int>(i), {stack->top.exchange(&nodes[i], std::memory_order_relaxed)}};
  stack->height.fetch_add(1, std::memory_order_relaxed);
}

OCL_KERNEL void shift(ocl_index i, View<int> x, Span extra) { x[i] = x[i - 100] + (extra.data ? extra.data[i] : 0); }
OCL_KERNEL void apply(Function function, int *x) { *x = function.call(*x); }

OCL_KERNEL void count(ocl_index i, OCL_SUM double halves[2]) { halves[i % 2] += 1; }

static void lesser(const int *&into, const int *const &from) {
  if (from && (!into || *from < *into)) into = from;
}
OCL_KERNEL void least(ocl_index i, const int *x, OCL_REDUCE(lesser, nullptr) const int *&place) {
  lesser(place, x + i);
}
OCL_KERNEL void least_of_each(ocl_index i, const int *x, OCL_REDUCE(lesser, nullptr) const int *places[2]) {
  lesser(places[i % 2], x + i);
}

namespace state {
OCL_EXPORT View<Span> spans;
OCL_KERNEL void bump(ocl_index i) { ++spans[i].data[0]; }
} // namespace state
