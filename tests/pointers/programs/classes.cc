#include "classes.hpp"
#include "check.hpp"
#include "kernels.hpp"

namespace {

int host_number;
Node host_node;

/// Two nodes in a row, which weigh 12 unless the second leads on to `last`.
Buffer<Node> chain(const Device &device, Node *last = nullptr) {
  Buffer<Node> nodes(device, 2);
  nodes.write({Node{5, {nodes.address() + 1}}, Node{7, {last}}});
  return nodes;
}

/// `weigh` launches a kernel that finds the weight of a node.
template <class Weigh> void check_weighing(const Device &device, Weigh weigh) {
  Buffer<int> out(device, 1);
  const Buffer<Node> right = chain(device);
  weigh(right.address(), out);
  CHECK(out.read()[0] == 12);
  expect_error([&] { weigh(&host_node, out); }, {"member '", "not in a live buffer"});
  const Buffer<Node> wrong = chain(device, &host_node);
  expect_error([&] { weigh(wrong.address(), out); }, {"pointers lead to", "member 'child[0]' of element 1"});
}

} // namespace

CASE(private_members_and_bases) {
  Buffer<int> x(device, {1, 2, 3}), factor(device, 1, 10);
  Scaled scaled(x.address(), 3), wrong(&host_number, 1);
  scaled.factor = wrong.factor = factor.address();
  kernels::scale(device, 3, scaled);
  CHECK(x.read() == vector<int>{10, 20, 30});
  expect_error([&] { kernels::scale(device, 1, wrong); }, {"argument 1 'x'", "member 'data_'"});
  scaled.factor = &host_number;
  expect_error([&] { kernels::scale(device, 1, scaled); }, {"member 'factor'"});
}

CASE(views_are_values) {
  Buffer<int> x(device, {4, 5}), out(device, 2);
  const Buffer<Span> spans(device, {Span{x.address() + 1, 1}, Span{x.address(), 1}});
  kernels::firsts(device, 2, Views{{out.address(), 2}, {spans.address(), 2}});
  kernels::clear(device, 1, View<Span>(spans.address(), 1));
  CHECK(out.read() == vector<int>{5, 4} && x.read() == vector<int>{4, 0});
  const Buffer<Span> wrong(device, {Span{&host_number, 1}});
  expect_error([&] { kernels::firsts(device, 1, Views{{out.address(), 2}, {wrong.address(), 1}}); },
               {"member 'data' of element 0"});
}

CASE(a_view_is_an_export) {
  Buffer<int> x(device, 1, 8);
  Buffer<Span> spans(device, {Span{x.address(), 1}});
  kernels::state::set_spans(device, View<Span>(spans.address(), 1));
  kernels::state::bump(device, 1);
  View<Span> got;
  kernels::state::get_spans(device, got);
  CHECK(x.read()[0] == 9 && got.data() == spans.address());
  CHECK(kernels::state::get_spans<View<Span>>(device).data() == spans.address());
  Span host{};
  kernels::state::set_spans(device, View<Span>(&host, 1));
  expect_error([&] { kernels::state::bump(device, 1); }, {"variable 'state::spans'", "member 'data_'"});
}

CASE(a_view_of_host_memory_receives_a_reduction) {
  double halves[2] = {};
  Row row{halves, 2};
  kernels::count(device, 5, row);
  kernels::count(device, 5, View<double>(halves, 2));
  CHECK(halves[0] == 6 && halves[1] == 4 && row.first == halves);
}

CASE(a_constant_reference) {
  check_weighing(device, [&](Node *node, Buffer<int> &out) { kernels::weigh_tree(device, Tree{node}, out); });
}

CASE(a_member_that_is_a_reference) {
  check_weighing(device, [&](Node *node, Buffer<int> &out) { kernels::weigh_root(device, Root{*node}, out); });
}

CASE(an_atomic_pointer) {
  check_weighing(device, [&](Node *node, Buffer<int> &out) {
    Buffer<Stack> stack(device, 1);
    stack.map()[0].top = node;
    kernels::weigh_stack(device, stack, out);
  });
  Buffer<Stack> stack(device, 1);
  Buffer<Node> nodes(device, 1000);
  Buffer<int> out(device, 1);
  kernels::push(device, 1000, nodes, stack);
  kernels::weigh_stack(device, stack, out);
  CHECK(out.read()[0] == 999 * 500 && stack.map()[0].height == 1000);
}

CASE(tuples_pairs_and_arrays) {
  check_weighing(device, [&](Node *node, Buffer<int> &out) {
    kernels::weigh_forests(device, 1, Buffer<Forest>(device, {Forest{-12, {2, node}, {}}}), out);
  });
  check_weighing(device, [&](Node *node, Buffer<int> &out) {
    kernels::weigh_forests(device, 1, Buffer<Forest>(device, {Forest{0, {}, {nullptr, node}}}), out);
  });
}

CASE(a_pointer_receives_a_reduction) {
  vector<int> values = counting<int>(3000);
  values[1234] = -2, values[777] = -1;
  const Buffer<int> x(device, values);
  const int *place = nullptr, *places[2] = {};
  kernels::least(device, 3000, x, place);
  kernels::least_of_each(device, 3000, x, places);
  CHECK(place == x.address() + 1234 && places[0] == place && places[1] == x.address() + 777);
  places[1] = &host_number;
  expect_error([&] { kernels::least_of_each(device, 3000, x, places); }, {"'places'", "element 1"});
}

CASE(accesses_are_compared_with_the_whole_buffer) {
  Buffer<int> x(device, counting<int>(200));
  kernels::shift(device, 100, View<int>(x.address() + 100, 100), Span{});
  CHECK(x.read()[199] == 99);
  expect_error([&] { kernels::shift(device, 1, View<int>(x.address() + 98, 1), Span{}); },
               {"2 elements before the start", "member 'data_'"});
  expect_error([&] { kernels::shift(device, 2, View<int>(x.address() + 100, 2), Span{x.address() + 199, 2}); },
               {"'extra'", "points to 1 element,"});
}

CASE(a_function_of_the_host_is_refused) {
  Buffer<int> x(device, 1);
  expect_error([&] { kernels::apply(device, Function{[](int n) { return n; }}, x); },
               {"member 'call'", "function's address"});
}
