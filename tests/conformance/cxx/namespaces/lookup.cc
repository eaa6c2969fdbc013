#include <cstdio>

volatile int n = 3;

namespace plane {
struct Vector {
  int x, y;
};
int norm(Vector v) { return v.x * v.x + v.y * v.y; }
const int table[] = {1, 2, 3};
namespace taxi {
struct Vector : plane::Vector {};
int norm(Vector v) { return v.x + v.y; }
} // namespace taxi
} // namespace plane

namespace library {
namespace v1 {
int scale(int x) { return 2 * x; }
} // namespace v1
inline namespace v2 {
int scale(int x) { return 3 * x; }
} // namespace v2
const int table[] = {10, 20, 30};
} // namespace library

// These are the names of OpenCL C's own words and of the C library's functions.
namespace kernel::global {
int local(int constant) { return constant + n; }
int abs(int x) { return x - 100; }
double sqrt(double x) { return x / 2; }
} // namespace kernel::global

namespace {
int barrier(int x) { return x ^ 5; }
} // namespace
extern "C" {
int plain(int x) { return barrier(x) + 1; }
}

template <class T> int measured(T v) { return norm(v); }

int main() {
  namespace odd = kernel::global;
  using library::scale;
  for (int i = 0; i < n; i++)
    printf("%d %d %d %d %d %g %d\n", measured(plane::Vector{i, n}), measured(plane::taxi::Vector{{i, n}}),
           scale(plane::table[i]), library::v1::scale(library::table[i]), odd::abs(odd::local(i)), odd::sqrt(i),
           plain(i));
  return 0;
}
