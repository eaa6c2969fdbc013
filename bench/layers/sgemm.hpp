// One SGEMM in C with AVX intrinsics: behind a Telajax wrapper, and built by gcc under OpenMP.
#pragma once

#include "common/raw.hpp"
#include "common/worker.hpp"
#include "layers/telajax.hpp"

extern "C" __attribute__((weak)) void sgemm_openmp(int n, const float *a, const float *b, float *c);

namespace bench {

constexpr const char *sgemm_wrapper = R"(
void sgemm_panel(int n, __global const float *a, __global const float *b, __global float *c, int panel);
__kernel void wrapper(int n, __global const float *a, __global const float *b, __global float *c) {
  sgemm_panel(n, a, b, c, get_global_id(0));
})";

struct Matrices {
  const int n = quick() ? 256 : 1024;
  const std::size_t count = static_cast<std::size_t>(n) * n, bytes = count * sizeof(float);
  // Aligned as a driver's buffers are.
  const std::unique_ptr<float, void (*)(void *)> memory{static_cast<float *>(std::aligned_alloc(128, 3 * bytes)),
                                                        std::free};
  float *const a = memory.get(), *const b = a + count, *const c = b + count;

  // Small integers, so that every order of summation is exact.
  Matrices() {
    for (std::size_t i = 0; i < 3 * count; ++i) a[i] = static_cast<float>(i * 2654435761U % 1021 % 9) - 4;
  }

  void check() const {
    for (int i = 0; i < n; ++i) {
      std::vector<float> row(n);
      for (int k = 0; k < n; ++k)
        for (int j = 0; j < n; ++j) row[j] += a[i * n + k] * b[k * n + j];
      if (!std::equal(row.begin(), row.end(), c + i * n))
        throw std::runtime_error("wrong result in row " + std::to_string(i));
    }
  }
};

inline Trial sgemm_trial(const std::string &contender) {
#ifdef __x86_64__
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma")) throw Missing("the processor lacks AVX2");
#else
  throw Missing("the processor lacks AVX2");
#endif
  const auto m = std::make_shared<Matrices>();
  const double least = quick() ? 0.001 : 0.1;
  if (contender == "openmp") {
    const auto multiply = [m] { sgemm_openmp(m->n, m->a, m->b, m->c); };
    multiply();
    m->check();
    return {launch_timer(multiply, [] {}, least), "gcc -O3"};
  }
  const auto t = std::make_shared<Telajax>(sgemm_wrapper, raw::read_file("layers/sgemm.c"), "-O3 -mavx2 -mfma");
  mem_t a = t->allocate(m->bytes), b = t->allocate(m->bytes), c = t->allocate(m->bytes);
  const std::size_t panels = m->n / 16, one = 1;
  t->set_arguments(m->n, a, b, c);
  Telajax::check(telajax_kernel_set_dim(1, &panels, &one, &t->kernel));
  Telajax::check(telajax_device_mem_write(&t->device, a, m->a, m->bytes));
  Telajax::check(telajax_device_mem_write(&t->device, b, m->b, m->bytes));
  const auto multiply = [t] { Telajax::check(telajax_kernel_enqueue(&t->kernel, &t->device, nullptr)); };
  multiply();
  Telajax::check(telajax_device_mem_read(&t->device, c, m->c, m->bytes));
  m->check();
  return {launch_timer(multiply, [t] { Telajax::check(telajax_device_waitall(&t->device)); }, least), ""};
}

} // namespace bench
