#include "kernels/problem.hpp"

#include "common/worker.hpp"

#include <cmath>
#include <cstdint>
#include <cstring>

namespace bench {
namespace {

/// From 0 up to 1, the same in every run, and exact as a float.
struct Random {
  std::uint64_t state = 1;
  float operator()() {
    state = state * 6364136223846793005 + 1442695040888963407;
    return static_cast<int>(state >> 40) * 0x1p-24f;
  }
};

struct Builder : Problem {
  bool on_cpu = false;
  Random random;

  /// Each is a multiple of every work-group size that the peers try, so that they need no guard.
  int size(int tiny, int cpu, int gpu) const { return quick() ? tiny : on_cpu ? cpu : gpu; }

  void range(unsigned count, std::size_t side) {
    dimensions = count;
    std::fill_n(extent.begin(), count, side);
  }

  template <class T, class Make> T *add(Argument::Role role, std::size_t count, Make make) {
    arguments.push_back({role, oclkit::element_of<T>(), count, allocate(count * sizeof(T)), {}, {}});
    T *values = static_cast<T *>(arguments.back().data.get());
    for (std::size_t i = 0; i < count; ++i) values[i] = make(i);
    return values;
  }
  template <class T> void scalar(T value) {
    add<T>(Argument::scalar, 1, [=](std::size_t) { return value; });
  }
  template <class T> void input(std::size_t count, T low, T high) {
    add<T>(Argument::input, count, [&](std::size_t) { return low + (high - low) * random(); });
  }
  template <class T> void output(std::size_t count, T initial = -1) {
    add<T>(Argument::output, count, [=](std::size_t) { return initial; });
  }

  void triad() {
    const int n = size(1 << 14, 1 << 25, 1 << 25);
    range(1, n);
    scalar(3.0);
    input(n, 0.0, 1.0);
    input(n, 0.0, 1.0);
    output<double>(n);
    tolerance = 1e-15;
  }

  void stencil() {
    const int n = size(32, 384, 384);
    range(3, n);
    margin = 1;
    scalar(n);
    scalar(0.1f);
    input(n * n * n, 0.0f, 1.0f);
    output<float>(n * n * n);
    tolerance = 1e-6;
  }

  void nbody() {
    const int n = size(1 << 9, 1 << 13, 1 << 16);
    range(1, n);
    scalar(n);
    scalar(0.01f);
    input(4 * n, 0.0f, 1.0f);
    arguments.back().element = {oclkit::Element::record, 4 * sizeof(float)};
    arguments.back().count = n;
    output<float>(3 * n);
    tolerance = 1e-4;
  }

  void black_scholes() {
    const int n = size(1 << 12, 1 << 22, 1 << 24);
    range(1, n);
    scalar(0.02f);
    scalar(0.3f);
    input(n, 5.0f, 30.0f);
    input(n, 1.0f, 100.0f);
    input(n, 0.25f, 10.0f);
    output<float>(n);
    output<float>(n);
    tolerance = 1e-5;
  }

  void mandelbrot() {
    const int n = size(128, 1024, 4096);
    range(2, n);
    scalar(n);
    scalar(2.5f / n);
    scalar(256);
    output<int>(n * n);
    outliers = 0.01;
  }

  // Rows of 4 to 28 entries, in order, in a band that holds at most 16,384 columns.
  void spmv() {
    const int n = size(1 << 12, 1 << 20, 1 << 21), band = std::min(n, 1 << 14);
    range(1, n);
    int total = 0;
    const int *start = add<int>(Argument::input, n + 1, [&](std::size_t row) {
      return row == 0 ? 0 : total += 4 + static_cast<int>(25 * random());
    });
    add<int>(Argument::input, total, [&, row = 0](int k) mutable {
      if (k == start[row + 1]) ++row;
      const int step = band / (start[row + 1] - start[row]);
      return std::clamp(row - band / 2, 0, n - band) + (k - start[row]) * step + static_cast<int>(step * random());
    });
    input(total, -1.0, 1.0);
    input(n, -1.0, 1.0);
    output<double>(n);
    tolerance = 1e-14;
  }

  void monte_carlo() {
    const int n = size(1 << 10, 1 << 16, 1 << 20);
    range(1, n);
    scalar(2024U);
    scalar(256);
    output<int>(n);
    outliers = 0.002;
  }

  void histogram() {
    const int n = size(1 << 14, 1 << 25, 1 << 26);
    range(1, n);
    reduces = true;
    add<float>(Argument::input, n, [&](std::size_t) { return (random() + random()) / 2; });
    output(256, 0);
  }

  void saxpy() {
    const int n = size(1 << 14, 1 << 26, 1 << 26);
    range(1, n);
    scalar(0.3f);
    input(n, 0.5f, 1.0f);
    output(n, 0.7f);
    tolerance = 1e-6;
  }

  void dot() {
    const int n = size(1 << 14, 1 << 26, 1 << 26);
    range(1, n);
    reduces = two_stages = true;
    input(n, 0.5, 1.0);
    input(n, 0.5, 1.0);
    output(1, 1.0);
    tolerance = 1e-10;
  }
};

template <class T> void check_values(const Problem &problem, const Argument &output, const T *result) {
  const T *expected = static_cast<const T *>(output.expected.get()), *initial = static_cast<T *>(output.initial.get());
  double largest = 0;
  for (std::size_t i = 0; i < output.count; ++i) largest = std::max(largest, std::fabs(expected[i] * 1.0));
  std::size_t wrong = 0, example = 0;
  bool unwritten = false;
  for (std::size_t i = 0; i < output.count; ++i) {
    if (std::fabs(result[i] * 1.0 - expected[i]) <= problem.tolerance * largest) continue;
    if (wrong++ == 0 || result[i] == initial[i]) example = i;
    unwritten |= result[i] == initial[i];
  }
  if (wrong <= problem.outliers * output.count && !unwritten) return;
  std::ostringstream message;
  message.precision(17);
  message << "wrong result in " << wrong << " of " << output.count << " elements: [" << example << "] is "
          << result[example] << ", not " << expected[example];
  throw std::runtime_error(message.str());
}

} // namespace

Problem make_problem(const std::string &name, bool on_cpu) {
  static const std::map<std::string, void (Builder::*)()> workloads = {
      {"triad", &Builder::triad},
      {"stencil", &Builder::stencil},
      {"nbody", &Builder::nbody},
      {"black_scholes", &Builder::black_scholes},
      {"mandelbrot", &Builder::mandelbrot},
      {"spmv", &Builder::spmv},
      {"monte_carlo", &Builder::monte_carlo},
      {"histogram", &Builder::histogram},
      {"saxpy", &Builder::saxpy},
      {"dot", &Builder::dot},
  };
  const std::string prefix = "strict-";
  Builder problem;
  problem.on_cpu = on_cpu;
  problem.strict = name.rfind(prefix, 0) == 0;
  problem.name = name.substr(problem.strict ? prefix.size() : 0);
  (problem.*workloads.at(problem.name))();
  if (problem.strict) problem.tolerance = problem.outliers = 0;
  for (Argument &argument : problem.arguments) {
    if (argument.role != Argument::output) continue;
    argument.initial = allocate(argument.bytes());
    argument.expected = allocate(argument.bytes());
    std::memcpy(argument.initial.get(), argument.data.get(), argument.bytes());
  }
  return static_cast<const Problem &>(problem);
}

void check_result(const Problem &problem, const Argument &output, const void *result) {
  if (output.element.is_integer())
    check_values(problem, output, static_cast<const int *>(result));
  else if (output.element.size == sizeof(float))
    check_values(problem, output, static_cast<const float *>(result));
  else
    check_values(problem, output, static_cast<const double *>(result));
}

} // namespace bench
