#define CL_TARGET_OPENCL_VERSION 120
#include "fixture.hpp"

#include <CL/cl.h>

using namespace oclkit;
using Ints = std::vector<int>;

BOOST_FIXTURE_TEST_SUITE(buffers, OnDevice)

BOOST_AUTO_TEST_CASE(whole_and_partial_transfers) {
  Buffer<int> buffer(device, counting<int>(6));
  buffer.write({70, 80}, 2);
  BOOST_CHECK(buffer.read() == (Ints{0, 1, 70, 80, 4, 5}));
  int part[3];
  buffer.read(part, 3, 3);
  BOOST_CHECK(part[0] == 80 && part[2] == 5);
  buffer.read(&part[1], 2);
  buffer.write(&part[1], 1, 5);
  BOOST_CHECK(part[2] == 1 && buffer.read()[5] == 0);
  buffer.write({5}, 5);
  buffer.slice(1, 4).slice(2, 2).fill(-1);
  BOOST_CHECK(buffer.read() == (Ints{0, 1, 70, -1, -1, 5}));
  BOOST_CHECK(Buffer<bool>(device, {true, false}).read() == (std::vector<bool>{true, false}));
}

BOOST_AUTO_TEST_CASE(a_new_buffer_is_zero_even_if_reused) {
  for (int round = 0; round < 3; ++round) {
    Buffer<int> buffer(device, 1000);
    BOOST_CHECK(buffer.read() == Ints(1000));
    buffer.fill(9);
  }
}

BOOST_AUTO_TEST_CASE(fill_takes_any_element_size) {
  using Odd = std::array<short, 3>;
  Buffer<Odd> buffer(device, 101, Odd{1, 2, 3});
  buffer.slice(1, 99).fill({4, 4, 5});
  std::vector<Odd> expected(101, {4, 4, 5});
  expected.front() = expected.back() = {1, 2, 3};
  BOOST_CHECK(buffer.read() == expected);
}

BOOST_AUTO_TEST_CASE(copy_clone_and_map) {
  Buffer<int> a(device, {1, 2, 3, 4});
  Buffer<int> b = a.clone();
  a.slice(0, 2).copy_from(a.slice(2, 2));
  b.map()[1] = 20;
  BOOST_CHECK(a.read() == (Ints{3, 4, 3, 4}));
  BOOST_CHECK(b.read() == (Ints{1, 20, 3, 4}));
  Buffer<int> elsewhere(Device(), 4);
  elsewhere.copy_from(b);
  BOOST_CHECK(elsewhere.read() == b.read());
}

BOOST_AUTO_TEST_CASE(empty_buffers_work) {
  Buffer<int> buffer(device, Ints{});
  buffer.fill(1);
  buffer.write(Ints{});
  buffer.write_async(Ints{}).wait();
  BOOST_CHECK(buffer.read().empty() && buffer.map().size() == 0 && Buffer<int>().read().empty());
}

BOOST_AUTO_TEST_CASE(mistakes_name_both_sizes) {
  Buffer<int> buffer(device, 10);
  Ints three(3);
  CHECK_ERROR(buffer.write(three), "has 10 elements, but the other side has 3");
  CHECK_ERROR(buffer.read(three), "has 10 elements, but the other side has 3");
  CHECK_ERROR(buffer.read(three, 8), "3 elements at offset 8 do not fit in a buffer of 10");
  CHECK_ERROR(buffer.slice(SIZE_MAX, 2), "do not fit");
  CHECK_ERROR(buffer.slice(0, 5).copy_from(buffer.slice(4, 5)), "overlap");
  CHECK_ERROR(Buffer<double>(device, SIZE_MAX / 4), "over the limit");
  CHECK_ERROR(Buffer<char>(device, device.max_buffer_size() + 1), std::to_string(device.max_buffer_size()));
}

BOOST_AUTO_TEST_CASE(borrowed_memory_is_not_copied) {
  Ints values(1001, 1);
  {
    auto buffer = Buffer<int>::borrow(device, values.data() + 1, 1000);
    buffer.fill(5);
    BOOST_CHECK(buffer.map().data() == values.data() + 1);
    buffer.fill(6);
  }
  BOOST_CHECK(values[0] == 1 && values[1] == 6 && values[1000] == 6);
}

BOOST_AUTO_TEST_CASE(writes_to_a_held_queue_own_their_data) {
  Buffer<int> buffer(device, 2000);
  cl_event gate = clCreateUserEvent(device.raw_context(), nullptr);
  device.after(Event::adopt(gate));
  Ints values(1000, 3);
  buffer.write(values, 0);
  const Event written = buffer.write_async(values, 1000);
  values.assign(1000, 4);
  BOOST_CHECK(!written.done());
  clSetUserEventStatus(gate, CL_COMPLETE);
  clReleaseEvent(gate);
  BOOST_CHECK(buffer.read() == Ints(2000, 3));
}

BOOST_AUTO_TEST_CASE(a_failed_event_reaches_the_waiter) {
  cl_event event = clCreateUserEvent(device.raw_context(), nullptr);
  clSetUserEventStatus(event, CL_OUT_OF_RESOURCES);
  CHECK_ERROR(Event::adopt(event).wait(), "clWaitForEvents failed");
  clReleaseEvent(event);
}

BOOST_AUTO_TEST_CASE(raw_handles_go_out_and_in) {
  Buffer<int> buffer(device, counting<int>(2048));
  const Device adopted = Device::adopt(device.raw_queue());
  auto tail = Buffer<int>::adopt(adopted, buffer.slice(1024, 1024).raw());
  BOOST_CHECK(tail.read() == counting<int>(1024, 1024));
  tail.fill(7);
  BOOST_CHECK(buffer.read()[1023] == 1023 && buffer.read()[1024] == 7);
}

BOOST_AUTO_TEST_SUITE_END()
