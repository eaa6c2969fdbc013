#include "valid.hpp"
#include "aliased.hpp"
#include "check.hpp"
#include "within.hpp"

CASE(the_heap_variables_and_functions_keep_their_addresses) {
  Buffer<unsigned long> handles(device, 3 * 8);
  Buffer<unsigned> halves(device, 2 * 8);
  Buffer<int> out(device, 8);
  valid::make_handles(device, 8, handles, halves);
  valid::use_handles(device, 8, handles, halves, out);
  CHECK(out.read() == vector<int>{210, 223, 236, 249, 222, 235, 248, 261});
}

CASE(the_hosts_address_among_the_heaps_is_right_or_a_fault) {
  static const int host = 1000;
  Buffer<unsigned long> handles(device, 3);
  Buffer<unsigned> halves(device, 2);
  Buffer<int> out(device, 1);
  valid::make_handles(device, 1, handles, halves);
  vector<unsigned long> values = handles.read();
  values[1] = reinterpret_cast<unsigned long>(&host);
  handles.write(values);
  const auto use = [&] { return valid::use_handles(device, 1, handles, halves, out), out.read()[0]; };
  if (std::getenv("OCLKIT_IMAGE") != std::string("native"))
    return void(expect_error(use, {"valid.c:", "from the host"}));
  CHECK(use() == 1200);
}

CASE(a_launch_may_store_its_own_buffers_addresses) {
  Buffer<int> x(device, {5, 6, 7, 8}), out(device, 4);
  Buffer<unsigned long> arena(device, 2);
  within::sets_and_uses(device, 2, x, arena, out);
  CHECK(out.read() == vector<int>{7, 6, 6, 8});
}

CASE(an_access_that_never_runs_is_no_fault) {
  Buffer<int> out(device, 1);
  within::sets_and_clears(device, out);
  within::finds_null(device, 9, out);
  CHECK(out.read()[0] == 9);
}

CASE(a_stored_address_may_alias_a_parameter) {
  Buffer<int> x(device, 4), seen(device, 4);
  for (const int keeps : {1, 0}) aliased::keep_or_use(device, 4, keeps, x, seen);
  CHECK(seen.read() == vector<int>(4, 11));
}
