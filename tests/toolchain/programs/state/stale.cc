#include "stale.hpp"
#include "check.hpp"

struct view {
  int length;
  unsigned long data;
};

static void use(const Device &device, int how, const char *cause) {
  int host[4] = {};
  const auto address = reinterpret_cast<unsigned long>(host);
  Buffer<int> x(device, 8), out(device, 4);
  Buffer<unsigned long> slot(device, 1);
  stale::attach(device, x, slot);
  stale::set_exported(device, address);
  const auto launch = [&] { stale::use(device, 4, how, slot, view{4, address}, address, out), device.finish(); };
  if (cause) return void(expect_error(launch, {"use", "stale.c:", "address", cause}));
  launch();
  CHECK(out.read()[3] == static_cast<int>(address % 16 + 1));
}

CASE(a_buffers_address_from_an_earlier_launch_is_a_fault) {
  for (int how = 0; how <= 5; ++how) use(device, how, "another kernel stored");
}

CASE(the_hosts_address_is_a_fault) {
  for (int how = 6; how <= 9; ++how) use(device, how, "from the host");
}

CASE(such_addresses_may_be_compared_and_measured) { use(device, 10, nullptr); }
