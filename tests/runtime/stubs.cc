// Kernels in C, through the stubs that oclcc generates.
#define CL_TARGET_OPENCL_VERSION 120
#include "fixture.hpp"
#include "kernels.hpp"
#include "types.h"

#include <CL/cl.h>

using namespace oclkit;
using Ints = std::vector<int>;

BOOST_FIXTURE_TEST_SUITE(stubs, OnDevice)

BOOST_AUTO_TEST_CASE(any_size_and_one_buffer_twice) {
  for (const std::size_t size : {0, 1, 63, 1000, 100003}) {
    std::vector<float> expected = counting<float>(size + 1);
    Buffer<float> y(device, expected);
    kernels::saxpy(device, size, 0.1, y, y);
    for (std::size_t i = 0; i < size; ++i) expected[i] += 0.1F * expected[i];
    BOOST_CHECK(y.read() == expected);
  }
}

BOOST_AUTO_TEST_CASE(buffers_of_any_age_and_origin) {
  std::vector<float> lent{0, 10};
  cl_mem raw = clCreateBuffer(device.raw_context(), CL_MEM_COPY_HOST_PTR, sizeof(float), &lent[1], nullptr);
  Buffer<float> buffers[] = {
      Buffer<float>::adopt(device, raw), {device, {1.0F}}, Buffer<float>::borrow(device, &lent[1], 1)};
  clReleaseMemObject(raw);
  float expected[] = {10, 1, 10};
  for (int x = 0; x < 3; ++x) {
    for (int y = 0; y < 3; ++y) {
      kernels::saxpy(device, 1, 2, buffers[x], buffers[y]);
      expected[y] += 2 * expected[x];
    }
  }
  for (int i = 0; i < 3; ++i) BOOST_CHECK_EQUAL(buffers[i].read()[0], expected[i]);
}

BOOST_AUTO_TEST_CASE(slices) {
  Buffer<float> v(device, counting<float>(2048));
  kernels::saxpy(device, 1024, 1, v.slice(0, 1024), v.slice(1024, 1024));
  BOOST_CHECK(v.read()[1023] == 1023 && v.read()[2047] == 2047 + 1023);
}

BOOST_AUTO_TEST_CASE(bounds_and_extents) {
  Buffer<int> cube(device, 64);
  kernels::number(device, between({-1, 0, 1U}, {3L, 2, 3}), 4UL, cube);
  Ints expected(64);
  for (int z = 1; z < 3; ++z)
    for (int y = 0; y < 2; ++y)
      for (int x = -1; x < 3; ++x) expected[16 * (z + 1) + 4 * (y + 1) + x + 1] = 100 * z + 10 * y + x;
  BOOST_CHECK(cube.read() == expected);
  CHECK_ERROR(kernels::number(device, {1, 1, 1}, 5, cube), "has 64 elements, and those extents need 125");
  CHECK_ERROR(kernels::number(device, {1, 1}, 4, cube), "3 indices, but the range has 2");
  CHECK_ERROR(kernels::number(device, {1, 1, 1}, 1UL << 32, cube), "'n' is 'int', but got 4294967296");
}

BOOST_AUTO_TEST_CASE(reductions) {
  const int size = 300000;
  const Buffer<int> v(device, counting<int>(size, 5));
  double sum = 1;
  int least = 99;
  Ints bins{0, 1, 2};
  kernels::statistics(device, 0, v, sum, least, bins);
  BOOST_CHECK(sum == 1 && least == 99 && bins == (Ints{0, 1, 2}));
  kernels::statistics(device, size, v, sum, least, bins);
  BOOST_CHECK_CLOSE(sum, 1 + (size + 9.0) * size / 14, 1e-9);
  BOOST_CHECK(least == 5 && bins == (Ints{100000, 100001, 100002}));

  Buffer<double> on_device(device, {1});
  int array[3] = {};
  kernels::statistics(device, size, v, on_device, &least, array);
  BOOST_CHECK(on_device.read()[0] == sum && array[2] == 100000);
  CHECK_ERROR(kernels::statistics(device, 1, v, sum, array[1], array), "already receives the reduction 'least'");
  CHECK_ERROR(kernels::statistics(device, 1, v, sum, least, Buffer<int>(device, 2)), "2 elements for a reduction of 3");
}

BOOST_AUTO_TEST_CASE(structs_and_exports) {
  Body body{};
  body.inner.mass = 2;
  body.position[2] = 30;
  Buffer<Body> bodies(device, 2, body);
  BOOST_CHECK_EQUAL(kernels::get_scale(device), 1);
  kernels::weigh(device, 2, body, bodies);
  kernels::set_scale(device, 100);
  kernels::set_origin(device, body);
  kernels::set_table(device, {1, 2, 3, 4});
  kernels::weigh(device, 1, body, bodies);
  BOOST_CHECK(bodies.read()[0].inner.mass == 237 && bodies.read()[1].inner.mass == 4);

  const Body fetched = kernels::get_origin(device);
  const Ints flat = kernels::get_table(device);
  int table[2][2];
  kernels::get_table(device, table);
  BOOST_CHECK(fetched.position[2] == 30 && flat == (Ints{1, 2, 3, 4}) && table[1][0] == 3);
  BOOST_CHECK_EQUAL(kernels::get_origin<Body>(device).inner.mass, 2);
  CHECK_ERROR(kernels::set_table(device, Ints(5)), "variable 'table' is 'int[4]'");
}

BOOST_AUTO_TEST_CASE(each_device_has_its_own_variables) {
  const auto count = [](const Device &on) {
    Buffer<int> out(on, 1);
    kernels::count(on, out);
    return out.read()[0];
  };
  const Device other;
  BOOST_CHECK((Ints{count(device), count(device), count(other), count(Device()), count(device), count(other)}) ==
              (Ints{1, 2, 1, 1, 3, 2}));
}

BOOST_AUTO_TEST_CASE(awkward_names_and_untyped_buffers) {
  Buffer<char> out(device, 2);
  kernels::new_(device, 2, false, 'a', nullptr, out);
  kernels::new_(device, 1, true, 0, Buffer<int>(device, {'b'}), out);
  BOOST_CHECK(out.read() == (std::vector<char>{'b', 'a'}));
}

BOOST_AUTO_TEST_CASE(faults_leave_results_alone) {
  int count = 0;
  CHECK_ERROR(kernels::device(device, 1000, 777, count), "kernels.c:");
  CHECK_ERROR(kernels::device(device, 1000, -4, count), "device: exit(4)");
  kernels::device(device, 1000, -1, count);
  BOOST_CHECK_EQUAL(count, 1000);
}

BOOST_AUTO_TEST_CASE(text_in_two_languages_at_run_time) {
  const Source wrapper = Source::opencl("int twice(int);\nkernel void k(global int *out) { *out = twice(21); }");
  Buffer<int> out(device, 1);
  Module::compile(device, {wrapper, Source::c("int twice(int x) { return 2 * x; }")}).launch(device, "k", 1, out);
  BOOST_CHECK_EQUAL(out.read()[0], 42);
  CHECK_ERROR(Module::compile(device, {wrapper, Source::c("\nint x = y;", "my \"text\".c")}), "my \"text\".c:2:");
  CHECK_ERROR(Module::compile(device, {wrapper, Source::c("")}), "twice");
}

BOOST_AUTO_TEST_SUITE_END()
