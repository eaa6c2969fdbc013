// Runs each kernel on the device, and gfortran's build of it in a serial loop, and compares all that they write.
// It prints a line for each, and fails if any differs. An argument limits it to the kernel of that name.
#include "kernels.hpp"

#include <cmath>
#include <complex>
#include <cstdio>
#include <functional>
#include <memory>

// The kernels that fill a column of y from a column of x, with the error allowed for libm and gfortran's matmul.
// clang-format off
#define COLUMN_KERNELS(X) \
  X(module_variables, 0) X(elemental_functions, 0) X(array_valued_functions, 0) X(assumed_shape_helpers, 0) \
  X(strided_arguments, 0) X(swapped_arguments, 0) X(generics_and_operators, 0) X(recursion, 0) \
  X(internal_procedures, 0) X(procedure_arguments, 0) X(control_flow, 0) X(modern_blocks, 0) X(local_pointers, 0) \
  X(characters, 0) X(calls_c, 0) X(array_expressions, 0) X(masked_assignment, 0) X(constructors, 0) \
  X(sums_and_products, 0) X(norms, 1e-13) X(extreme_values, 0) X(locations, 0) X(along_a_dimension, 0) \
  X(logical_reductions, 0) X(matrix_products, 1e-13) X(large_temporaries, 1e-13) X(transposes, 0) X(shifts, 0) X(packing, 0) \
  X(automatic_arrays, 0) X(remainders, 0) X(rounding, 0) X(integer_powers, 1e-13) X(powers_by_squaring, 0) X(exponentials, 1e-13) \
  X(trigonometry, 1e-13) X(special_functions, 1e-13) X(number_model, 0) X(bits, 0) X(transfers, 0) \
  X(ieee_inquiries, 0) X(complex_arithmetic, 1e-13) X(complex_functions, 1e-13) X(complex_arrays, 1e-13) \
  X(fixedform, 0) X(commons, 0) X(preprocessed, 0)
#define OTHER_KERNELS(X) \
  X(saxpy) X(no_intents) X(any_bounds) X(three_indices) X(indices_last) X(runs_once) X(every_kind) X(logical_arrays) \
  X(dot) X(extremes) X(histogram) X(derived_types) X(single_precision)
// clang-format on

struct Vector {
  double x, y;
};
struct Particle {
  float position[3];
  short charge;
  Vector velocity;
};
struct Setup {
  double gain;
  int lag;
};

extern "C" {
#define DECLARE(name, ...) void name##_(...);
COLUMN_KERNELS(DECLARE)
OTHER_KERNELS(DECLARE)
void __physics_MOD_in_a_module(...);
void value_arguments_(int, double, _Complex float, _Complex double, double *);
extern double __physics_MOD_dx, __physics_MOD_table[6];
Setup setup_;
}

namespace {

constexpr int n = 40;

/// Between -2 and 2, and the same everywhere.
template <class Type> std::vector<Type> noise(size_t count, double scale = 1) {
  static std::uint64_t state = 1;
  std::vector<Type> values;
  while (values.size() < count) {
    state = state * 6364136223846793005U + 1442695040888963407U;
    values.push_back(static_cast<Type>(scale * (static_cast<double>(state >> 11) * 0x1p-51 - 2)));
  }
  return values;
}

template <class Type> std::vector<double> numbers(const Type &value) { return {static_cast<double>(value)}; }
template <class Type> std::vector<double> numbers(const std::complex<Type> &z) { return {z.real(), z.imag()}; }
std::vector<double> numbers(const Particle &p) {
  return {p.position[0], p.position[1], p.position[2], 1.0 * p.charge, p.velocity.x, p.velocity.y};
}

/// One array, on the host for gfortran and in a buffer for the device.
template <class Type> struct Both {
  Both(const oclkit::Device &device, std::vector<Type> values) : host(std::move(values)), buffer(device, host) {}
  std::vector<Type> host;
  oclkit::Buffer<Type> buffer;
};

class Comparison {
public:
  explicit Comparison(std::string only) : only_(std::move(only)) {}

  const oclkit::Device device;
  int passed = 0, failed = 0;

  template <class Type> Both<Type> array(std::vector<Type> values) const { return {device, std::move(values)}; }

  void check(const std::string &name, const std::function<void()> &body) {
    if (!only_.empty() && name != only_) return;
    try {
      body();
      std::printf("ok %s (%s)\n", name.c_str(), kernels::module().kernel(name).image(device).c_str());
      ++passed;
    } catch (const std::exception &error) {
      std::printf("FAILED %s: %s\n", name.c_str(), error.what());
      ++failed;
    }
    std::fflush(stdout);
  }

private:
  std::string only_;
};

template <class Type> void expect(const Type &found, const Type &wanted, double tolerance = 0, size_t position = 0) {
  const std::vector<double> a = numbers(found), b = numbers(wanted);
  for (size_t i = 0; i < a.size(); ++i) {
    if (a[i] == b[i] || std::abs(a[i] - b[i]) <= tolerance * (1 + std::abs(b[i]))) continue;
    char text[100];
    std::snprintf(text, sizeof text, "element %zu is %.17g, and gfortran's %.17g", position + 1, a[i], b[i]);
    throw std::runtime_error(text);
  }
}

template <class Type> void expect(const Both<Type> &array, double tolerance = 0) {
  const std::vector<Type> found = array.buffer.read();
  for (size_t i = 0; i < found.size(); ++i) expect(found[i], array.host[i], tolerance, i);
}

void columns(Comparison &c, const char *name, void (*reference)(...), double tolerance) {
  c.check(name, [&] {
    auto x = c.array(noise<double>(16 * n)), y = c.array(std::vector<double>(16 * n));
    for (int i = 1; i <= n; ++i) reference(&i, x.host.data(), y.host.data());
    if (y.host == std::vector<double>(16 * n)) throw std::runtime_error("gfortran's build writes nothing");
    kernels::module().launch(c.device, name, n, x.buffer, y.buffer);
    expect(y, tolerance);
  });
}

void arrays_and_indices(Comparison &c) {
  c.check("saxpy", [&] {
    auto x = c.array(noise<float>(n)), y = c.array(noise<float>(n));
    const float a = 1.7F;
    for (int i = 1; i <= n; ++i) saxpy_(&i, &n, &a, x.host.data(), y.host.data());
    kernels::saxpy(c.device, n, n, a, std::as_const(x.buffer), y.buffer);
    expect(y);
  });
  c.check("no_intents", [&] {
    auto x = c.array(noise<double>(n)), y = c.array(noise<double>(n));
    const double a = 0.3;
    for (int i = 1; i <= n; ++i) no_intents_(&i, &n, &a, x.host.data(), y.host.data());
    kernels::no_intents(c.device, n, n, a, std::as_const(x.buffer), y.buffer);
    expect(y);
  });
  c.check("any_bounds", [&] {
    const int ny = 5;
    auto u = c.array(noise<double>((n + 2) * (ny + 2))), v = c.array(noise<double>(n * ny));
    for (int j = 2; j <= ny; ++j)
      for (int i = 1; i <= n; ++i) any_bounds_(&i, &j, &n, &ny, u.host.data(), v.host.data());
    kernels::any_bounds(c.device, oclkit::between({1, 2}, {n + 1, ny + 1}), n, ny, u.buffer, v.buffer);
    expect(v);
  });
  c.check("three_indices", [&] {
    auto u = c.array(std::vector<int>(n * (n + 1) * 3));
    for (signed char k = 1; k <= 3; ++k)
      for (short j = 1; j <= n + 1; ++j)
        for (long i = 1; i <= n; ++i) three_indices_(&i, &j, &k, &n, u.host.data());
    kernels::three_indices(c.device, {n, n + 1, 3}, n, u.buffer);
    expect(u);
  });
  c.check("indices_last", [&] {
    auto a = c.array(noise<float>(n * n)), b = c.array(noise<float>(n * n));
    for (int column = 1; column <= 7; ++column)
      for (int row = 1; row <= n; ++row) indices_last_(&n, a.host.data(), b.host.data(), &column, &row);
    kernels::indices_last(c.device, {n, 7}, n, a.buffer, b.buffer);
    expect(b);
  });
  c.check("runs_once", [&] {
    auto x = c.array(noise<int>(n, 50));
    runs_once_(&n, x.host.data());
    kernels::runs_once(c.device, n, x.buffer);
    expect(x);
  });
}

void types(Comparison &c) {
  c.check("value_arguments", [&] {
    auto y = c.array(noise<double>(n));
    const std::complex<float> z(1.5, 2.25);
    const std::complex<double> w(0.1, -7);
    for (int i = 1; i <= n; ++i) value_arguments_(i, 0.5, z.__rep(), w.__rep(), y.host.data());
    kernels::value_arguments(c.device, n, 0.5, z, w, y.buffer);
    expect(y);
  });
  c.check("every_kind", [&] {
    auto b = c.array(noise<signed char>(n, 50));
    auto y = c.array(std::vector<long>(n));
    const short s = -300;
    const long l = 1L << 40;
    const int flag = 1;
    const std::complex<float> z(1, 9);
    for (int i = 1; i <= n; ++i) every_kind_(&i, b.host.data(), &s, &l, &flag, &z, "q", y.host.data(), 1L);
    kernels::every_kind(c.device, n, b.buffer, s, l, flag, z, 'q', y.buffer);
    expect(y);
  });
  c.check("logical_arrays", [&] {
    auto x = c.array(noise<float>(n));
    auto wide = c.array(std::vector<int>(n, 7));
    std::array<bool, n> wanted{}, found{};
    oclkit::Buffer<bool> narrow(c.device, found);
    for (int i = 1; i <= n; ++i) logical_arrays_(&i, x.host.data(), wide.host.data(), wanted.data());
    kernels::logical_arrays(c.device, n, x.buffer, wide.buffer, narrow);
    narrow.read(found);
    expect(wide);
    for (size_t i = 0; i < n; ++i) expect(found[i], wanted[i], 0, i);
  });
  c.check("derived_types", [&] {
    std::vector<Particle> particles;
    for (const float f : noise<float>(n)) particles.push_back({{f, 2 * f, 3}, static_cast<short>(9 * f), {f, -f}});
    auto p = c.array(particles);
    const Vector push{0.25, 3};
    for (int i = 1; i <= n; ++i) derived_types_(&i, &n, &push, p.host.data());
    kernels::derived_types(c.device, n, n, push, p.buffer);
    expect(p);
  });
  c.check("single_precision", [&] {
    std::vector<std::complex<float>> values;
    for (const float f : noise<float>(n)) values.emplace_back(f, 1 - f * f / 2);
    auto z = c.array(values), w = c.array(std::vector<std::complex<float>>(4 * n));
    for (int i = 1; i <= n; ++i) single_precision_(&i, z.host.data(), w.host.data());
    kernels::single_precision(c.device, n, z.buffer, w.buffer);
    expect(w, 2e-5);
  });
}

void reductions(Comparison &c) {
  constexpr int count = 5000;
  c.check("dot", [&] {
    auto x = c.array(noise<double>(count)), y = c.array(noise<double>(count));
    double wanted = 2, found = 2;
    for (int i = 1; i <= count; ++i) dot_(&i, &count, x.host.data(), y.host.data(), &wanted);
    kernels::dot(c.device, count, count, x.buffer, y.buffer, found);
    expect(found, wanted, 1e-11);
  });
  c.check("extremes", [&] {
    auto x = c.array(noise<float>(count));
    float low[2] = {}, high[2] = {};
    int last[2] = {};
    long positive[2] = {};
    for (int i = 1; i <= count; ++i) extremes_(&i, x.host.data(), low, high, last, positive);
    kernels::extremes(c.device, count, x.buffer, low[1], high[1], last[1], positive[1]);
    expect(low[1], low[0]), expect(high[1], high[0]), expect(last[1], last[0]), expect(positive[1], positive[0]);
  });
  c.check("histogram", [&] {
    auto x = c.array(noise<double>(count));
    auto bins = c.array(std::vector<int>(8));
    std::complex<double> wanted, found;
    for (int i = 1; i <= count; ++i) histogram_(&i, x.host.data(), bins.host.data(), &wanted);
    kernels::histogram(c.device, count, x.buffer, bins.buffer, found);
    expect(bins), expect(found, wanted, 1e-11);
  });
}

} // namespace

int main(int argc, char **argv) try {
  Comparison c(argc > 1 ? argv[1] : "");
  std::printf("device: %s\n", c.device.name().c_str());
  const std::vector<double> table = noise<double>(6);
  std::copy(table.begin(), table.end(), __physics_MOD_table);
  kernels::set_table(c.device, table);
  kernels::set_dx(c.device, __physics_MOD_dx = 0.1);
  kernels::set_setup(c.device, setup_ = {2.5, 7});

  arrays_and_indices(c);
  types(c);
  reductions(c);
  columns(c, "in_a_module", __physics_MOD_in_a_module, 0);
#define COMPARE(name, tolerance) columns(c, #name, name##_, tolerance);
  COLUMN_KERNELS(COMPARE)
  std::printf("%d kernels match gfortran, and %d do not\n", c.passed, c.failed);
  return c.failed != 0 || c.passed == 0;
} catch (const std::exception &error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
