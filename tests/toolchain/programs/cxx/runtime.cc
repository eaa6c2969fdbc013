#include "check.hpp"
#include "kernels.hpp"
#include "runtime_kernels.cc"

#include <fstream>

template <class Launch> void compare(const Device &device, void (*reference)(ocl_index, double *), Launch launch) {
  vector<double> expected(200);
  for (int i = 0; i < 200; ++i) reference(i, expected.data());
  Buffer<double> out(device, expected.size());
  launch(out);
  CHECK(out.read() == expected);
}
#define COMPARE(name) compare(device, name, [&](auto &out) { kernels::name(device, out.size(), out); })

/// "runtime_kernels.cc:N: ", for the line that ends with this comment.
std::string place_of(const std::string &comment) {
  std::ifstream source(std::string(__FILE__).insert(sizeof __FILE__ - 4, "_kernels"));
  int number = 1;
  for (std::string line; getline(source, line) && line.find("// " + comment) == std::string::npos;) ++number;
  return "runtime_kernels.cc:" + std::to_string(number) + ": ";
}

CASE(virtual_functions_and_casts) { COMPARE(shapes); }
CASE(vectors_of_vectors) { COMPARE(nested); }
CASE(engines_and_distributions) { COMPARE(draws); }
CASE(variadic_functions_and_strings) { COMPARE(variadic); }
CASE(globals_with_initialisers) { COMPARE(globals); }

CASE(objects_outlive_the_kernel_that_made_them) {
  Buffer<Shape *> all(device, 100);
  Buffer<double> out(device, 100);
  kernels::make_squares(device, 100, all);
  kernels::measure_and_delete(device, 100, all, out);
  CHECK(out.read()[99] == 99 * 99);
}

CASE(a_local_static_is_initialised_once) {
  Buffer<int> calls(device, 1), out(device, 100000);
  for (int round = 0; round < 2; ++round) kernels::local_static(device, out.size(), calls, out);
  CHECK(calls.read()[0] == 1 && out.read() == vector<int>(out.size(), 100));
}

CASE(an_initialiser_that_throws_runs_again) {
  Buffer<int> out(device, 1000);
  expect_error<oclkit::Fault>([&] { kernels::failing_static(device, 1000, -1, out), device.finish(); },
                              {"std::invalid_argument"});
  kernels::failing_static(device, 1000, 5, out);
  CHECK(out.read() == vector<int>(1000, 5));
}

CASE(a_throw_names_its_type_and_place) {
  Buffer<int> out(device, 1);
  const auto expect = [&](int which, const char *comment, const char *type) {
    const std::string text = place_of(comment) + "uncaught exception of type " + type;
    const auto fault =
        expect_error<oclkit::Fault>([&] { kernels::throws(device, which, out), device.finish(); }, {text.c_str()});
    CHECK(fault.kind() == oclkit::Fault::Kind::exception);
  };
  expect(0, "at", "'std::out_of_range'");
  expect(1, "literal", "'std::runtime_error': no luck");
  expect(2, "stream", "'Trouble'");
  CHECK(out.read()[0] == 42);
  expect(3, "optional", "'std::bad_optional_access'");
}

CASE(compiled_at_run_time) {
  const auto module = oclkit::Module::compile(device, {oclkit::Source::cxx(R"(
      #include <oclkit/kernel.h>
      namespace late { OCL_KERNEL void set(int *out) { *out = [] { return 9; }(); } })")});
  Buffer<int> out(device, 1);
  module.launch(device, "late::set", {}, out);
  CHECK(out.read()[0] == 9);
  const auto old = oclkit::Source::opencl("__kernel void set(__global int *out) { *out = 8; }", "old.cpp");
  oclkit::Module::compile(device, {old}).launch(device, "set", 1, out);
  CHECK(out.read()[0] == 8);
}
