// Reductions of C++'s types. g++ builds this file too, and a serial loop over each kernel is the reference.
#include <oclkit/kernel.h>

#include <algorithm>
#include <array>
#include <complex>
#include <limits>
#include <optional>
#include <tuple>

using Triple = std::array<double, 3>;
using Place = std::pair<float, long>;
using Score = std::tuple<char, double, int>;

inline void add(Triple &into, const Triple &from) {
  for (int d = 0; d < 3; ++d) into[d] += from[d];
}
template <class T> void least(T &into, const T &from) { into = std::min(into, from); }
template <class T> inline constexpr T highest = std::numeric_limits<T>::max();
inline void first(std::optional<int> &into, const std::optional<int> &from) {
  if (from && (!into || *from < *into)) into = from;
}
inline void multiply(std::complex<float> &into, const std::complex<float> &from) { into *= from; }

class Interval {
public:
  Interval(float low, float high) : low_(low), high_(high) {}
  Interval(const Interval &other) : low_(other.low_), high_(other.high_) {}
  Interval &operator=(const Interval &other) { return low_ = other.low_, high_ = other.high_, *this; }
  static Interval empty() { return {highest<float>, -highest<float>}; }
  static void join(Interval &into, const Interval &from) {
    into = {std::min(into.low_, from.low_), std::max(into.high_, from.high_)};
  }
  bool operator==(const Interval &other) const { return low_ == other.low_ && high_ == other.high_; }

private:
  float low_, high_;
};

inline float sample(ocl_index i) { return static_cast<float>((i * 7919 + 13) % 1009) - 500; }

// The function's type tells whether an array is one value or several.
OCL_KERNEL void arrays(ocl_index i, OCL_REDUCE(add, Triple{}) Triple &whole,
                       OCL_REDUCE(add, Triple{}) std::array<Triple, 2> &rows,
                       OCL_REDUCE(least<double>, highest<double>) Triple &each) {
  add(whole, {1, 2, sample(i)});
  add(rows[i % 2], {sample(i), 3, 4});
  least<double>(each[i % 3], sample(i) + i);
}

OCL_KERNEL void classes(ocl_index i, OCL_REDUCE(least<Place>, Place(highest<float>, -1)) Place &place,
                        OCL_REDUCE(least<Score>, Score{127, 0, 0}) Score *score,
                        OCL_REDUCE(first, std::nullopt) std::optional<int> &found,
                        OCL_REDUCE(multiply, 1) std::complex<float> &turn,
                        OCL_REDUCE(Interval::join, Interval::empty()) Interval &span) {
  least(place, {sample(i), i});
  least(*score, {static_cast<char>(i % 5), sample(i), static_cast<int>(i)});
  if (sample(i) > 505) first(found, static_cast<int>(i));
  if (i % 1000 == 1) multiply(turn, {0, 1});
  Interval::join(span, {sample(i), sample(i)});
}

template <class T>
OCL_KERNEL void bins(ocl_index i, int n, OCL_SUM OCL_LENGTH(n) T *sums, OCL_MAX OCL_LENGTH(n) T *peaks,
                     OCL_REDUCE(least<std::pair<T, int>>, std::pair(highest<T>, 0)) OCL_LENGTH(n)
                         std::pair<T, int> *lows,
                     OCL_SUM OCL_LENGTH(n) std::complex<T> *waves, OCL_PRODUCT std::complex<T> &turn) {
  const T x = sample(i);
  sums[i % n] += x;
  peaks[i % n] = std::max(peaks[i % n], x);
  least(lows[i % n], {x, static_cast<int>(i)});
  waves[i % n] += std::complex<T>(x, 1);
  if (i % 1000 == 1) turn *= std::complex<T>(0, 1);
}
template void bins(ocl_index, int, double *, double *, std::pair<double, int> *, std::complex<double> *,
                   std::complex<double> &);
