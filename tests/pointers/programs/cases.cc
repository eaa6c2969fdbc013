#include "check.hpp"
#include "data.h"
#include "kernels.hpp"
#include "state.hpp"

#include <algorithm>
#include <future>
#include <optional>

namespace {

int host_numbers[4];
double host_values[4];

int sum_of(const Device &device, const Buffer<Span> &spans) {
  Buffer<int> sums(device, spans.size());
  kernels::add_spans(device, spans.size(), spans, sums);
  const vector<int> values = sums.read();
  return std::accumulate(values.begin(), values.end(), 0);
}

/// A balanced tree of the keys from `begin` up to `end`, each at its own place.
Node *plant(Node *nodes, Node *base, vector<int> &depths, int begin, int end, int depth = 0) {
  if (begin == end) return nullptr;
  const int key = (begin + end) / 2;
  depths[key] = depth;
  nodes[key] = {
      key, {plant(nodes, base, depths, begin, key, depth + 1), plant(nodes, base, depths, key + 1, end, depth + 1)}};
  return base + key;
}

} // namespace

CASE(a_struct_of_pointers_is_an_argument) {
  constexpr int rows = 3000;
  vector<int> starts{0}, columns;
  vector<double> values, xs = counting<double>(rows), expected(rows);
  for (int row = 0; row < rows; ++row) {
    for (int k = 0; k < row % 7; ++k) {
      columns.push_back((row * 31 + k * 17) % rows);
      expected[row] += values.emplace_back(k + 0.5) * xs[columns.back()];
    }
    starts.push_back(static_cast<int>(columns.size()));
  }
  const Buffer<int> start(device, starts), column(device, columns);
  Buffer<double> value(device, values), x(device, xs), y(device, rows);
  kernels::multiply(device, rows, Matrix{rows, start.address(), column.address(), value.address()}, x, y);
  CHECK(y.read() == expected && value.read() == values);
}

CASE(a_table_has_rows_in_many_buffers) {
  vector<Buffer<double>> rows;
  vector<double *> addresses;
  for (int row = 0; row < 40; ++row) addresses.push_back(rows.emplace_back(device, counting<double>(9)).address());
  Buffer<double *> table(device, addresses);
  kernels::scale_rows(device, {9, 40}, 2.0, table);
  double total = 0;
  kernels::add_rows(device, 40, 9, table, total);
  CHECK(total == 36 * (80 + 780) && rows[39].read()[8] == 8 * 41 && table.read() == addresses);
}

CASE(a_tree_is_built_in_mapped_memory) {
  constexpr int count = 1000;
  Buffer<Node> nodes(device, count);
  vector<int> expected(count + 1, -1);
  Tree tree{};
  {
    const auto mapped = nodes.map();
    tree.root = plant(mapped.data(), nodes.address(), expected, 0, count);
  }
  Buffer<int> depths(device, count + 1);
  kernels::depth_of(device, count + 1, tree, depths);
  CHECK(depths.read() == expected);
}

CASE(a_graph_has_cycles_through_two_buffers) {
  constexpr int count = 50;
  Buffer<Vertex> vertices(device, count);
  vector<Vertex *> edges;
  vector<int> expected(count);
  for (int i = 0; i < count; ++i)
    for (const int other : {(i + 1) % count, i * 7 % count}) {
      edges.push_back(vertices.address() + other);
      expected[i] += other * other;
    }
  const Buffer<Vertex *> lists(device, edges);
  vector<Vertex> host;
  for (int i = 0; i < count; ++i) host.push_back({i * i, 2, lists.address() + 2 * i});
  vertices.write(host);
  Buffer<int> sums(device, count);
  kernels::weigh_neighbours(device, count, vertices, sums);
  CHECK(sums.read() == expected);
}

CASE(transfers_and_arguments_keep_their_order) {
  Buffer<int> a(device, 1024, 1), b(device, counting<int>(1024));
  Buffer<int> tail = a.slice(512, 512);
  kernels::increment(device, 512, tail);
  const Mesh mesh{1, {{a.address(), 1024}, {b.address(), 1024}}, {}};
  CHECK(tail.address() == a.address() + 512);
  kernels::add_fields(device, 1024, mesh);
  b.fill(10);
  kernels::increment(device, 512, tail);
  kernels::add_fields(device, 1024, mesh);
  b.write_async(vector<int>(1024, 100));
  kernels::add_fields(device, 1024, mesh);
  b.copy_from(a);
  kernels::add_fields(device, 1024, mesh);
  CHECK(a.map()[1] == 2 * (1 + 1 + 110) && tail.read()[0] == 2 * (1 + 2 + 512 + 110));
}

CASE(large_transfers_reach_the_same_memory) {
  constexpr int count = 3 << 20;
  Buffer<int> from(device, count), to(device, count);
  const Span source{from.address() + count - 2, 2}, target{to.address() + count - 2, 2};
  from.write(counting<int>(count));
  kernels::copy_span(device, source, target);
  CHECK(to.read().back() == count - 1);
}

CASE(borrowed_memory_has_an_address) {
  vector<int> host(64, 1);
  {
    Buffer<int> lent = Buffer<int>::borrow(device, host), ones(device, 64, 1);
    kernels::increment(device, 64, lent);
    const Mesh mesh{1, {{lent.address(), 64}, {ones.address(), 64}}, {}};
    kernels::add_fields(device, 64, mesh);
    {
      const auto mapped = lent.map();
      CHECK(mapped.data() == host.data() && host[63] == 3);
      mapped[0] = 50;
    }
    kernels::add_fields(device, 64, mesh);
  }
  CHECK(host[0] == 51 && host[63] == 4);
}

CASE(a_buffer_outlasts_the_queued_kernels_that_reach_it) {
  constexpr int count = 1 << 16, rounds = 20;
  Buffer<int> total(device, count);
  for (int round = 1; round <= rounds; ++round) {
    std::optional<Buffer<int>> term(std::in_place, device, count, round);
    kernels::add_fields(device, count, Mesh{1, {{total.address(), count}, {term->address(), count}}, {}});
    term.reset();
    term.emplace(device, vector<int>(count, -1000));
  }
  CHECK(total.read() == vector<int>(count, rounds * (rounds + 1) / 2));
}

CASE(a_pointer_may_lead_into_an_argument) {
  Buffer<int> x(device, 64), other(device, 64), seen(device, 64);
  kernels::through_both(device, 64, Span{other.address(), 64}, x, seen);
  CHECK(seen.read() == vector<int>(64, 1));
  kernels::through_both(device, 64, Span{x.address(), 64}, x, seen);
  CHECK(seen.read() == vector<int>(64, 11));
}

CASE(two_members_may_lead_into_one_buffer) {
  Buffer<int> x(device, 64), y(device, 64), seen(device, 64);
  for (const int same : {0, 1}) {
    kernels::through_members(device, 64, Span{x.address(), 64}, Span{(same ? x : y).address(), 64}, seen);
    CHECK(seen.read() == vector<int>(64, same));
  }
}

CASE(buffers_of_many_sizes_come_and_go) {
  vector<Buffer<int>> rows(60);
  for (int round = 1; round <= 3; ++round) {
    vector<Span> spans;
    int expected = 0;
    for (int k = 0; k < 60; ++k) {
      const int size = k % 4 == 0 ? 150000 : 1 + k * k * k;
      if (k % round == 0) rows[k] = Buffer<int>(device, size, round);
      spans.push_back({rows[k].address(), size});
      expected += size * rows[k].map()[size - 1];
    }
    CHECK(sum_of(device, Buffer<Span>(device, spans)) == expected);
  }
}

CASE(the_hosts_pointers_mix_with_the_stacks) {
  Buffer<int> seven(device, 1, 7), out(device, 4);
  kernels::mixes_spaces(device, 4, Span{seven.address(), 1}, out);
  CHECK(out.read() == vector<int>{100007, 7101, 7007, 103103});
}

CASE(a_later_kernel_follows_what_one_has_stored) {
  Buffer<int> whole(device, counting<int>(100));
  Buffer<Span> spans(device, 10);
  kernels::cut(device, 10, 10, whole, spans);
  CHECK(sum_of(device, spans) == 4950 && spans.read()[3].data == whole.address() + 30);
  whole.fill(2);
  Buffer<int> out(device, 10);
  state::harvest(device, 10, spans, out);
  CHECK(out.read() == vector<int>(10, 2));
}

CASE(a_reduction_may_give_a_pointer) {
  Buffer<int> x(device, counting<int>(5000));
  x.write({-1}, 3210);
  Span least{};
  kernels::find_least(device, 5000, x, least);
  CHECK(least.data == x.address() + 3210);
}

CASE(a_buffer_may_point_to_the_heap) {
  Buffer<Span> spans(device, 3);
  Buffer<int> out(device, 3), nine(device, 1, 9);
  state::grow(device, 3, spans);
  spans.map()[1].data = nine.address();
  state::harvest(device, 3, spans, out);
  CHECK(out.read() == vector<int>{5, 9, 7});
}

CASE(exports_are_or_hold_pointers) {
  Buffer<double> weights(device, {2, 3}), x(device, {5, 7});
  state::set_weights(device, weights.address());
  state::weigh(device, 2, x);
  const double *got = state::get_weights(device);
  CHECK(x.read() == vector<double>{10, 21} && got == weights.address());
  state::set_weights(device, nullptr);
  state::get_weights(device, got);
  CHECK(got == nullptr);

  Buffer<Node> node(device, 1);
  state::set_top(device, node.address());
  state::bump_top(device);
  CHECK(node.read()[0].key == 1 && state::get_top<Node *>(device) == node.address());

  Buffer<int> a(device, 4), c(device, 4, 100);
  state::set_window(device, Span{a.address() + 1, 2});
  state::mark(device, 2);
  {
    const Buffer<int> b(device, 4, 10);
    state::set_planes(device, std::array{a.address(), b.address()});
    state::add_planes(device, 4);
    state::replace_plane(device, c);
  }
  state::add_planes(device, 4);
  CHECK(a.read() == vector<int>{110, 112, 112, 110});
}

CASE(null_the_end_and_unions_pass) {
  Buffer<int> x(device, 3, 8), out(device, 1);
  CHECK(Buffer<int>(device, 0).address() == nullptr && Buffer<int>().address() == nullptr);
  Mesh mesh{1, {{nullptr, 0}, {x.address() + 3, 0}}, {}};
  mesh.either.number = 77;
  kernels::read_either(device, mesh, 0, out);
  CHECK(out.read()[0] == 77);
  mesh.either.pointer = x.address();
  kernels::read_either(device, mesh, 1, out);
  CHECK(out.read()[0] == 8);
}

CASE(an_argument_with_a_wrong_pointer_is_refused) {
  Buffer<int> x(device, 4);
  const auto refuses = [&](int *pointer) {
    expect_error([&] { kernels::add_fields(device, 1, Mesh{1, {{x.address(), 4}, {pointer, 4}}, {}}); },
                 {"add_fields: argument 1 'mesh'", "member 'fields[1].data'", "not in a live buffer", "address()"});
  };
  refuses(host_numbers);
  refuses(x.address() + 5);
  const Device other;
  refuses(Buffer<int>(other, 4).address());
  int *const dead = Buffer<int>(device, 4).address();
  refuses(dead);
}

CASE(a_table_with_a_wrong_pointer_cannot_be_written) {
  Buffer<double> row(device, 4);
  expect_error([&] { Buffer<double *>(device, vector<double *>{row.address(), host_values}); },
               {"element 1", "live buffer"});
  Buffer<double *> table(device, 3, row.address());
  expect_error([&] { table.write({host_values}, 2); }, {"element 2"});
  expect_error([&] { table.fill(host_values); }, {"element 0"});
  CHECK(table.read() == vector<double *>(3, row.address()));
}

CASE(each_way_into_a_buffer_of_structs_is_checked) {
  Buffer<int> x(device, 4, 1);
  const vector<Span> right(3, {x.address(), 4});
  vector<Span> wrong = right;
  wrong[2].data = host_numbers;
  const auto refuses = [&](const Buffer<Span> &spans) {
    expect_error([&] { sum_of(device, spans); }, {"add_spans", "member 'data' of element 2"});
  };
  Buffer<Span> spans(device, wrong);
  refuses(spans);
  refuses(spans.clone());
  CHECK(sum_of(device, spans.slice(0, 2)) == 8);
  spans.write(right);
  CHECK(sum_of(device, spans) == 12);
  expect_error([&] { spans.write(wrong); }, {"struct Span", "member 'data' of element 2"});
  expect_error([&] { spans.write_async(wrong); }, {"member 'data' of element 2"});
  spans.map()[2] = wrong[2];
  refuses(spans);
  spans.fill(right[0]);
  spans.copy_from(Buffer<Span>(device, wrong));
  refuses(spans);
  refuses(Buffer<Span>::borrow(device, wrong));
}

CASE(a_buffer_that_only_pointers_reach_is_checked) {
  Node on_host{};
  Buffer<Node> leaves(device, {Node{1, {}}, Node{2, {nullptr, &on_host}}});
  Buffer<Node> root(device, {Node{0, {nullptr, leaves.address()}}});
  Buffer<int> depths(device, 2);
  expect_error([&] { kernels::depth_of(device, 2, Tree{root.address()}, depths); },
               {"depth_of", "struct Node", "member 'child[1]' of element 1"});
  leaves.write({Node{2, {}}}, 1);
  kernels::depth_of(device, 2, Tree{root.address()}, depths);
  CHECK(depths.read() == vector<int>{0, 1});
  expect_error([&] { leaves.write({Node{1, {&on_host, nullptr}}}, 0); }, {"member 'child[0]' of element 0"});
}

CASE(an_export_with_a_wrong_pointer_is_refused) {
  Buffer<double> x(device, 4);
  state::set_window(device, Span{host_numbers, 4});
  expect_error([&] { state::mark(device, 1); }, {"mark: variable 'window'", "member 'data'"});
  std::optional<Buffer<double>> weights(std::in_place, device, 4);
  state::set_weights(device, weights->address());
  state::weigh(device, 4, x);
  weights.reset();
  expect_error([&] { state::weigh(device, 4, x); }, {"weigh: variable 'weights'", "live buffer"});
}

CASE(a_part_of_an_element_in_a_buffer_of_bytes_is_checked) {
  Buffer<int> x(device, 4, 1), sums(device, 2);
  const Span spans[] = {{x.address(), 4}, {x.address(), 1}};
  oclkit::RawBuffer bytes(device, {}, sizeof spans, spans);
  kernels::add_spans(device, 2, bytes, sums);
  const int *wrong = host_numbers;
  bytes.write(&wrong, sizeof wrong, sizeof(Span));
  expect_error([&] { kernels::add_spans(device, 2, bytes, sums); }, {"member 'data' of element 1"});
  CHECK(sums.read() == vector<int>{4, 1});
}

CASE(a_pointer_to_a_buffer_that_has_gone_is_refused) {
  Buffer<int> kept(device, 4, 1), row(device, 4, 2);
  Buffer<Span> spans(device, {Span{kept.address(), 4}, Span{row.address(), 4}});
  CHECK(sum_of(device, spans) == 12);
  const Buffer<Span> before = spans.clone();
  row = Buffer<int>(device, 1000, 3);
  for (const Buffer<Span> &stale : {spans, before, spans.clone()})
    expect_error([&] { sum_of(device, stale); }, {"member 'data' of element 1", "has been destroyed"});
  CHECK(sum_of(device, spans.slice(0, 1)) == 4);
  spans.map()[0].size = 3;
  expect_error([&] { sum_of(device, spans); }, {"has been destroyed"});
  spans.write({Span{row.address(), 4}}, 1);
  CHECK(sum_of(device, spans) == 15);
}

CASE(a_buffer_that_has_gone_matters_only_where_pointers_lead_to_it) {
  Buffer<Node> leaf(device, {Node{2, {}}}), alone(device, 1);
  const Buffer<Node> branch(device, {Node{1, {nullptr, leaf.address()}}});
  const Buffer<Node> root(device, {Node{0, {nullptr, branch.address()}}});
  Buffer<int> depths(device, 3);
  kernels::depth_of(device, 3, Tree{root.address()}, depths);
  CHECK(depths.read() == vector<int>{0, 1, 2});
  leaf = {};
  kernels::depth_of(device, 1, Tree{alone.address()}, depths);
  expect_error([&] { kernels::depth_of(device, 3, Tree{root.address()}, depths); },
               {"pointers lead to", "member 'child[1]' of element 0", "has been destroyed"});
}

CASE(a_member_that_is_null_or_too_short_is_refused) {
  Buffer<int> x(device, 100), y(device, 10, 1);
  const auto add = [&](int count, int *from) {
    kernels::add_fields(device, count, Mesh{1, {{x.address(), 100}, {from, 0}}, {}});
  };
  for (int round = 0; round < 3; ++round) add(10, y.address());
  expect_error([&] { add(11, y.address()); },
               {"argument 1 'mesh'", "member 'fields[1].data' points to 10 elements", "i = 10"});
  expect_error([&] { add(10, y.address() + 1); }, {"points to 9 elements"});
  expect_error([&] { add(1, nullptr); }, {"member 'fields[1].data' is null"});
  CHECK(x.read()[9] == 3);
}

CASE(threads_make_and_destroy_buffers_at_once) {
  const auto work = [&](int number) {
    int total = 0;
    for (int round = 0; round < 50; ++round) {
      Buffer<int> row(device, 10 + round * 7, number);
      total += sum_of(device, Buffer<Span>(device, {Span{row.address(), 10}}));
    }
    return total;
  };
  auto one = std::async(std::launch::async, work, 1), two = std::async(std::launch::async, work, 2);
  CHECK(work(3) == 1500 && one.get() == 500 && two.get() == 1000);
}

CASE(an_export_that_is_unset_or_too_short_is_refused) {
  const Device fresh;
  const Buffer<double> elsewhere(device, 3);
  state::set_weights(device, elsewhere.address());
  Buffer<double> weights(fresh, 2, 3.0), x(fresh, 3, 1.0);
  expect_error([&] { state::weigh(fresh, 1, x); }, {"variable 'weights'", "it is null", "address()"});
  state::set_weights(fresh, weights.address());
  state::weigh(fresh, 2, x);
  expect_error([&] { state::weigh(fresh, 3, x); }, {"variable 'weights'", "points to 2 elements"});
  CHECK(x.read() == vector<double>{3, 3, 1});
}
