#include <cstdio>
#include <functional>

volatile float step = 0.1f;

template <class Operation, class A, class B> struct Lazy {
  const A &a;
  const B &b;
  float operator[](int i) const { return Operation()(a[i], b[i]); }
};
struct Constant {
  float value;
  float operator[](int) const { return value; }
};
struct Field {
  float values[10];
  float operator[](int i) const { return values[i]; }
  template <class E> Field &operator=(const E &expression) {
    for (int i = 0; i < 10; i++) values[i] = expression[i];
    return *this;
  }
};
template <class A, class B> Lazy<std::plus<>, A, B> operator+(const A &a, const B &b) { return {a, b}; }
template <class A, class B> Lazy<std::minus<>, A, B> operator-(const A &a, const B &b) { return {a, b}; }
template <class A, class B> Lazy<std::multiplies<>, A, B> operator*(const A &a, const B &b) { return {a, b}; }

int main() {
  Field x, v{};
  for (int i = 0; i < 10; i++) x.values[i] = i * step;
  for (int round = 0; round < 20; round++) {
    v = v - Constant{step} * (x + x * x * x);
    x = x + Constant{step} * v;
  }
  for (int i = 0; i < 10; i++) printf("%a %a\n", x[i], v[i]);
  return 0;
}
