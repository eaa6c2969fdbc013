// A kernel that stops becomes an error at the next wait, and the device goes on.
#include "check.hpp"
#include "kernels.hpp"

#include <cstdio>
#include <cstring>
#include <unistd.h>

using Kind = oclkit::Fault::Kind;

template <class Launch> oclkit::Fault fault_of(const Device &device, Launch launch, const char *word) {
  Buffer<int> out(device, 100);
  const auto fault = expect_error<oclkit::Fault>([&] { launch(out), out.read(); }, {word});
  kernels::stop(device, 100, 0, out);
  CHECK(out.read() == vector<int>(100, 1));
  return fault;
}

static oclkit::Fault stopped(const Device &device, int how, const char *word) {
  return fault_of(device, [&](auto &out) { kernels::stop(device, 100, how, out); }, word);
}

/// Machine code has the host's heap and stdout, which have no limit of ours.
static bool is_native(const Device &device) {
  return std::string(kernels::module().kernel("allocate").image(device)) == "native";
}

CASE(failed_assertion) {
  CHECK(stopped(device, 1, "faults.c:7: assertion 'value < 1000' failed").kind() == Kind::assertion);
}

CASE(abort) { CHECK(stopped(device, 2, "abort").kind() == Kind::abort); }

CASE(exit) {
  const auto fault = stopped(device, 3, "42");
  CHECK(fault.kind() == Kind::exit && fault.status() == 42);
}

CASE(trap) { CHECK(stopped(device, 4, "trap").kind() == Kind::trap); }

CASE(fault_outlives_later_launches) {
  fault_of(device, [&](auto &out) { kernels::stop(device, 100, 2, out), kernels::stop(device, 100, 0, out); }, "abort");
}

CASE(assertion_in_a_reduction) {
  int total = 5;
  expect_error<oclkit::Fault>([&] { kernels::checked_sum(device, 100000, total); }, {"faults.c:7"});
  CHECK(total == 5);
  kernels::checked_sum(device, 1000, total);
  CHECK(total == 1005);
}

CASE(recursion_too_deep) {
  Buffer<int> out(device, 100);
  kernels::recurse(device, 100, 50, out);
  CHECK(out.read() == vector<int>(100, 51));
  const auto launch = [&](auto &out) { kernels::recurse(device, 100, 100'000'000, out); };
  CHECK(fault_of(device, launch, "stack").kind() == Kind::stack);
  if (!is_native(device)) fault_of(device, launch, "--stack-size");
}

CASE(array_too_large_for_the_stack) {
  Buffer<int> out(device, 100);
  kernels::scratch(device, 100, 500, out);
  CHECK(out.read() == vector<int>(100, 1));
  for (const long count : {1L << 30, 1L << 60})
    CHECK(
        fault_of(device, [&](auto &out) { kernels::scratch(device, 100, count, out); }, "stack").kind() == Kind::stack);
}

CASE(heap_exhausted) {
  Buffer<int> out(device, 100);
  kernels::allocate(device, 100, 1000, out);
  CHECK(out.read() == vector<int>(100, 3));
  const auto launch = [&](auto &out) { kernels::allocate(device, 1, 2 << 20, out); };
  if (!is_native(device)) CHECK(fault_of(device, launch, "--heap-size").kind() == Kind::heap);
}

/// How many whole lines the launch prints.
static int lines_printed(const Device &device, int count, std::string &error) {
  FILE *file = std::tmpfile();
  const int saved = dup(1);
  dup2(fileno(file), 1);
  try {
    kernels::chatter(device, count);
    device.finish();
  } catch (const oclkit::Error &caught) {
    error = caught.what();
  }
  std::fflush(stdout);
  dup2(saved, 1);
  std::rewind(file);
  int lines = 0;
  for (long index; std::fscanf(file, "line %ld of many\n", &index) == 1;) ++lines;
  return lines;
}

CASE(too_much_output) {
  std::string error;
  const int lines = lines_printed(device, 5000, error);
  CHECK(is_native(device) ? lines == 5000 : lines > 0 && error.find("--printf-size") != std::string::npos);
  error.clear();
  CHECK(lines_printed(device, 50, error) == 50 && error.empty());
}
