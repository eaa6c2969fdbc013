#include "check.hpp"
#include "data.h"
#include "kernels.hpp"

CASE(structs_of_pointers_pass_between_languages) {
  Buffer<int> x(device, {1, 20, 300}), out(device, 1);
  kernels::from_c(device, Span{x.address(), 3}, out);
  CHECK(out.read()[0] == 301);
  Buffer<Node> nodes(device, 2);
  nodes.write({Node{5, {nodes.address() + 1}}, Node{7, {}}});
  kernels::from_cxx(device, Buffer<Span>(device, {Span{x.address() + 1, 1}}), Tree{nodes.address()}, out);
  CHECK(out.read()[0] == 27);
}

CASE(a_reduction_in_fortran_gives_a_pointer) {
  Buffer<int> x(device, {1, 20, 3});
  Span longest{};
  kernels::from_fortran(device, 3, x, longest);
  CHECK(longest.data == x.address() + 1 && longest.size == 20);
}

CASE(an_export_that_a_wrapper_reaches_is_checked) {
  Buffer<int> x(device, {1, 20}), out(device, 1);
  kernels::set_table(device, x.address());
  kernels::from_opencl(device, 1, out);
  CHECK(out.read()[0] == 20);
  const int host[2] = {};
  kernels::set_table(device, &host[0]);
  expect_error([&] { kernels::from_opencl(device, 1, out); }, {"variable 'table'", "not in a live buffer"});
}
