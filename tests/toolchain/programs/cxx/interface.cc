#include "check.hpp"
#include "interface_kernels.cc"
#include "kernels.hpp"

CASE(namespaces_and_inherited_members) {
  vector<Particle> expected(100, Particle{{2}, 1, 3});
  Buffer<Particle> particles(device, expected);
  kernels::physics::set_gravity(device, 4.0);
  kernels::physics::push(device, 100, 0.5, particles);
  for (Particle &one : expected) one.advance(2);
  CHECK(particles.read()[99].x == expected[99].x);
  CHECK(kernels::physics::get_gravity(device) == 4.0);
  Buffer<int> out(device, 2);
  kernels::physics::inner::push(device, out);
  CHECK(out.read()[0] == 7);
  kernels::Tools::clear(device, 2, out);
  CHECK(out.read()[1] == -1);
}

CASE(instances_are_chosen_by_their_buffers) {
  Buffer<float> x(device, 4, 1.0f), y(device, 4, 2.0f);
  Buffer<double> u(device, 4, 1.0), v(device, 4, 2.0);
  kernels::axpy(device, 4, 3, x, y);
  kernels::axpy(device, 4, 0.1, u, v);
  CHECK(y.read()[3] == 5 && v.read()[3] == 2.1);
  kernels::module().launch(device, "axpy<float>", 4, 1.0f, x, y);
  CHECK(y.read()[0] == 6);
}

CASE(instances_have_names_of_their_own) {
  Buffer<int> out(device, 1);
  kernels::constant_3(device, out);
  CHECK(out.read()[0] == 3);
  kernels::constant_minus4(device, out);
  CHECK(out.read()[0] == -4);
}

CASE(overloads_are_chosen_by_their_values) {
  Buffer<int> out(device, 1);
  const auto chosen = [&](auto value) { return kernels::which(device, value, out), out.read()[0]; };
  CHECK(chosen(1) == 1 && chosen(1.0) == 2 && chosen(1.0f) == 2 && chosen(short{1}) == 1 && chosen(Body{}) == 3);
  kernels::which(device, oclkit::Range(1), out);
  CHECK(out.read()[0] == 4);
}

CASE(classes_with_private_members) {
  Counter on_host(100);
  int expected = 0;
  Buffer<Counter> stored(device, 1, on_host);
  Buffer<int> out(device, 1);
  count(Counter(1), Counter(10), &on_host, &expected);
  kernels::count(device, Counter(1), Counter(10), stored, out);
  CHECK(out.read()[0] == expected && stored.read()[0].next() == on_host.next());
}

CASE(another_class_of_that_size_is_refused) {
  struct Other {
    float a, b;
  };
  Buffer<Counter> stored(device, 1);
  Buffer<int> out(device, 1);
  expect_error([&] { kernels::count(device, Other{}, Counter(), stored, out); }, {"'Counter'", "that very class"});
}

CASE(pairs_and_tuples) {
  vector<std::pair<float, float>> expected(3);
  Buffer<std::pair<float, float>> out(device, 3);
  const std::tuple<char, double, int> tuple{1, 2.5, 30};
  for (int i = 0; i < 3; ++i) pairs(i, {5, 0.5}, tuple, expected.data());
  kernels::pairs(device, 3, std::pair(5, 0.5), tuple, out);
  CHECK(out.read() == expected);
}

CASE(arrays_complex_numbers_and_atomics) {
  using Row = std::array<float, 3>;
  vector<Row> rows(50, Row{1, 2, 3});
  vector<std::complex<double>> numbers(50, {1, 2});
  std::atomic<int> counter{0};
  Buffer<Row> device_rows(device, rows);
  Buffer<std::complex<double>> device_numbers(device, numbers);
  Buffer<int> device_counter(device, 1);
  for (int i = 0; i < 50; ++i) standard(i, {4, 5, 6}, {3, 1}, rows.data(), numbers.data(), &counter);
  kernels::standard(device, 50, Row{4, 5, 6}, std::complex<float>(3, 1), device_rows, device_numbers, device_counter);
  CHECK(device_rows.read() == rows && device_numbers.read() == numbers && device_counter.read()[0] == counter);
}

CASE(references_as_reductions) {
  Buffer<double> x(device, counting<double>(1000));
  double sum = 0;
  std::array<double, 2> most{};
  kernels::totals(device, 1000, x, sum, most);
  CHECK(sum == 499500 && most[0] == 998 && most[1] == 999);
}

CASE(a_template_with_a_reduction_of_its_own) {
  vector<float> x = counting<float>(5000, 7);
  x[1234] = 2;
  Best<float> real = none<float>;
  kernels::search(device, x.size(), Buffer<float>(device, x), real);
  Best<int> whole = none<int>;
  kernels::search(device, 100, Buffer<int>(device, counting<int>(100, 5)), whole);
  CHECK(real.value == 2 && real.where == 1234 && whole.value == 5 && whole.where == 0);
}

CASE(directives_in_templates_and_lambdas) {
  Buffer<int> a(device, 2);
  Buffer<long> b(device, 1);
  kernels::directives(device, 100000, a, b);
  CHECK(a.read() == vector<int>({100000, 200000}) && b.read()[0] == 100000);
}

CASE(options_take_names_as_written) {
  Buffer<int> out(device, 3);
  kernels::old::set_offset(device, 10);
  kernels::old::unmarked(device, 3, out);
  CHECK(out.read()[2] == 12);
}
