// OpenCL C kernels that call C.
#include "check.hpp"
#include "kernels.hpp"
#include "shared.h"

CASE(every_address_space) {
  const Buffer<int> x(device, {1, 9, 3, 5, 2, 4, 10, 8}), c(device, {7, 70});
  Buffer<int> out(device, 8);
  Buffer<summary> summaries(device, 4);
  kernels::spaces(device, oclkit::Range(8).local(WIDTH), x, c, oclkit::Local<int>(WIDTH), out, summaries);
  CHECK(out.read() == vector<int>{18, 78, 1111, 1, 24, 79, 1111, 6});
  const vector<summary> s = summaries.read();
  CHECK(s[0].count == 4 && s[0].mean == 4.5f && s[0].grade == 'b');
  CHECK(s[3].count == twice(4) && s[3].mean == 6 && s[3].grade == 'a');
}

CASE(vectors_narrow_integers_and_a_pointer_in_a_struct) {
  Buffer<float> v(device, {0, 4, 8, 12, 4, 0, 16, 0});
  Buffer<long> out(device, 2);
  kernels::values(device, 1, v, Buffer<int>(device, {1, 20, 300}), out);
  CHECK(v.read() == vector<float>{1, 3, 10, 9, 4, 0, 16, 0});
  CHECK(out.read() == vector<long>{-1 + 255 - 300 + 65535 + 1, 320});
}

CASE(files_that_share_a_header_and_private_names) {
  Buffer<int> out(device, 3);
  kernels::set_offset(device, 1000);
  kernels::across_files(device, 1, out);
  CHECK(out.read() == vector<int>{1, 20 + 300 + 12 + 18 + 1002, 10});
}

CASE(entries_and_wrappers_share_globals) {
  Buffer<int> out(device, 1);
  kernels::counter(device, 1, out);
  kernels::add_calls(device, 10);
  kernels::counter(device, 1, out);
  CHECK(out.read()[0] == 12);
}

CASE(libc_and_assertions_behind_a_wrapper) {
  Buffer<int> out(device, 8);
  kernels::set_offset(device, 100);
  kernels::sorted_primes(device, 1, 4, out);
  CHECK(out.read() == vector<int>{107, 105, 103, 102, 0, 0, 0, 0});
  expect_error([&] { kernels::sorted_primes(device, 1, 5, out), device.finish(); }, {"library.c:", "i < WIDTH"});
}
