// Launches by name, of OpenCL C that the driver compiles.
#include "fixture.hpp"

#include <thread>

using namespace oclkit;

namespace {

const char *const source = R"(
  typedef float real;
  typedef struct { float x; int n; } Pair;
  kernel void axpy(real a, global const real *x, global real *y) { y[get_global_id(0)] += a * x[get_global_id(0)]; }
  kernel void axpy_args(int i, ulong u, Pair p, global long *out) { out[0] = i; out[1] = u; out[2] = p.x + p.n; }
  kernel __attribute__((reqd_work_group_size(4, 1, 1))) void reverse(global int *v, local int *t) {
    t[get_local_id(0)] = v[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    v[get_global_id(0)] = t[3 - get_local_id(0)];
  }
)";

struct Pair {
  float x;
  int n;
};

struct Compiled : OnDevice {
  Module module = Module::compile(device, {Source::opencl(source)});
  const Buffer<float> x{device, counting<float>(8)};
  Buffer<float> y{device, 8};
};

using Floats = std::vector<float>;

} // namespace

BOOST_FIXTURE_TEST_SUITE(opencl, Compiled)

BOOST_AUTO_TEST_CASE(ranges) {
  module.launch(device, "axpy", between(4, 8), 2, x, y);
  module.launch(device, "axpy", Range(3).local(4).padded(), 0.5, x, y);
  module.launch(device, "axpy", 0, 9.0F, x, y);
  BOOST_CHECK(y.read() == (Floats{0, 0.5, 1, 1.5, 8, 10, 12, 14}));
  CHECK_ERROR(module.launch(device, "axpy", Range(6).local(4), 1, x, y),
              "global size 6 is not a multiple of the work-group size 4");
  CHECK_ERROR(module.launch(device, "axpy", Range(1 << 20).local(1 << 20), 1, x, y), "over the limit");
  CHECK_ERROR(module.launch(device, "axpy", between(-1, 3), 1, x, y), "cannot begin below 0");
  CHECK_ERROR(module.launch(device, "axpy", -2, 1, x, y), "negative count");
  CHECK_ERROR(module.launch(device, "axpy", y.size() - 9, 1, x, y), "wrapped around");
}

BOOST_AUTO_TEST_CASE(values_convert_safely) {
  Buffer<long> out(device, 3);
  const Kernel kernel = module.kernel("axpy_args");
  kernel(device, 1, -5L, 'A', Pair{1, 2}, out);
  BOOST_CHECK(out.read() == (std::vector<long>{-5, 65, 3}));
  CHECK_ERROR(kernel(device, 1, std::size_t{1} << 31, 0, Pair{}, out), "argument 1 'i' is 'int', but got 2147483648");
  CHECK_ERROR(kernel(device, 1, 0, -1, Pair{}, out), "'u' is 'ulong', but got -1");
  CHECK_ERROR(kernel(device, 1, 1.0F, 0, Pair{}, out), "'i' is 'int', but got float");
  CHECK_ERROR(kernel(device, 1, 0, 0, 1.0, out), "'p' is 'Pair', but got double");
  CHECK_ERROR(kernel(device, 1, 0, 0, out), "takes 4 arguments (i, u, p, out), but got 3");
  CHECK_ERROR(module.launch(device, "axpy", 8, 1e300, x, y), "1e+300, which does not fit");
}

BOOST_AUTO_TEST_CASE(buffers_must_match) {
  CHECK_ERROR(module.launch(device, "axpy", 8, 1, x, Buffer<int>(device, 8)), "but got a buffer of int");
  CHECK_ERROR(module.launch(device, "axpy", 8, 1, y, x), "const buffer");
  CHECK_ERROR(module.launch(device, "axpy", 8, 1, Floats(8), y), "put it in a Buffer");
  CHECK_ERROR(module.launch(device, "axpy", 8, 1, x, Buffer<float>()), "never allocated");
  CHECK_ERROR(module.kernel("axp"), "no kernel 'axp'; it has: ");
}

BOOST_AUTO_TEST_CASE(local_memory_and_a_required_group) {
  Buffer<int> v(device, counting<int>(8));
  module.launch(device, "reverse", 8, v, Local<int>(4));
  BOOST_CHECK(v.read() == (std::vector<int>{3, 2, 1, 0, 7, 6, 5, 4}));
  CHECK_ERROR(module.launch(device, "reverse", Range(8).local(2), v, Local<int>(4)),
              "requires the work-group size 4x1x1");
  CHECK_ERROR(module.launch(device, "reverse", 8, v, Local<int>(1 << 30)), "bytes of local memory");
}

BOOST_AUTO_TEST_CASE(events_and_timing) {
  Event event;
  module.launch(device.record(event), "axpy", 0, 1, x, y);
  event.wait();
  BOOST_CHECK(event.raw() && event.done());
  CHECK_ERROR(event.milliseconds(), "Device::timed");
  // The buffers stay with the other Device.
  module.launch(Device::timed().record(event), "axpy", 8, 1, x, y);
  BOOST_CHECK(event.milliseconds() > 0);
  BOOST_CHECK(y.read() == x.read());
}

BOOST_AUTO_TEST_CASE(threads_share_a_kernel) {
  const Kernel kernel = module.kernel("axpy");
  std::vector<Floats> results(8);
  std::vector<std::thread> threads;
  for (int t = 0; t < 8; ++t)
    threads.emplace_back([&, t] {
      Buffer<float> own(device, 8);
      for (int i = 0; i < 400; ++i) kernel(device, 8, t, x, own);
      own.read(results[t]);
    });
  for (std::thread &thread : threads) thread.join();
  for (int t = 0; t < 8; ++t) BOOST_CHECK_EQUAL(results[t][7], 400.0F * 7 * t);
}

BOOST_AUTO_TEST_SUITE_END()
