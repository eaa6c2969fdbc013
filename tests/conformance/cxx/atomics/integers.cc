#include <atomic>
#include <cstdint>
#include <cstdio>
#include <initializer_list>

volatile int n = 37;

template <class T> long exercise(std::atomic<T> &value) {
  long trace = value.exchange(T(n));
  const auto note = [&](T seen) { trace = trace % 1000003 * 7 + seen; };
  note(value.fetch_add(100, std::memory_order_relaxed)), note(value -= T(n * 5)), note(value++), note(--value);
  note(value.fetch_or(0x50, std::memory_order_acq_rel)), note(value &= T(~n)), note(value ^= 0x33);
  T expected = 1;
  note(value.compare_exchange_strong(expected, 2));
  while (
      !value.compare_exchange_weak(expected, T(expected / 3), std::memory_order_release, std::memory_order_relaxed)) {
  }
  std::atomic_thread_fence(std::memory_order_seq_cst);
  note(value.load(std::memory_order_acquire));
  return trace;
}

struct Counters {
  std::atomic<std::int8_t> tiny{1};
  std::atomic<std::uint16_t> small{2};
  std::atomic<int> plain{3};
  std::atomic<long> large{4};
};

int main() {
  Counters local, *heap = new Counters;
  for (Counters *counters : {&local, heap, heap})
    printf("%ld %ld %ld %ld\n", exercise(counters->tiny), exercise(counters->small), exercise(counters->plain),
           exercise(counters->large));
  delete heap;
  return 0;
}
