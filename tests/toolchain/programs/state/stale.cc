#include "stale.hpp"
#include "check.hpp"

struct view {
  int length;
  unsigned long data;
};

/// What the kernel leaves in `out` and `x`, whose address it got earlier. `address` is the host's, or else that of `x`.
static vector<int> use(const Device &device, int how, const void *address = nullptr) {
  Buffer<int> x(device, {'a', 'b', 'c', 'd', 'e'}), out(device, 4);
  Buffer<unsigned long> slot(device, 1);
  stale::attach(device, x, slot);
  const auto number = reinterpret_cast<unsigned long>(address ? address : x.address());
  stale::set_exported(device, number);
  stale::use(device, 4, how, slot, view{4, number}, number, out);
  return {out.read()[3], x.read()[0]};
}

CASE(a_buffers_address_holds_in_a_later_launch) {
  const int expected[] = {0, 'a', 'd', 'd', 'd', 'a'};
  Buffer<int> x(device, {'a', 'b', 'c', 'd', 'e'}), out(device, 4);
  Buffer<unsigned long> slot(device, 1);
  stale::attach(device, x, slot);
  for (int how = 5; how >= 0; --how) {
    out.fill(0);
    stale::use(device, 4, how, slot, view{}, 0, out);
    CHECK(out.read()[3] == expected[how]);
  }
  CHECK(x.read()[4] == 'e' + 10);
}

CASE(a_buffers_address_may_come_as_a_number) {
  CHECK(use(device, 6)[0] == 'd' && use(device, 7)[1] == 'a' + 4 && use(device, 8)[0] == 1);
}

CASE(the_hosts_address_is_a_fault) {
  int host[4] = {};
  for (int how = 6; how <= 9; ++how)
    expect_error([&] { use(device, how, host); }, {"use", "stale.c:", "address", "from the host"});
}

CASE(such_addresses_may_be_compared_and_measured) {
  int host[4] = {};
  CHECK(use(device, 10, host)[0] == static_cast<int>(reinterpret_cast<unsigned long>(host) % 16 + 1));
}
