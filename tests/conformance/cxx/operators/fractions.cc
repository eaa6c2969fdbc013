#include <cstdio>
#include <numeric>

volatile int n = 12;

class Fraction {
public:
  Fraction(long top = 0, long bottom = 1) {
    const long common = std::gcd(top, bottom) * (bottom < 0 ? -1 : 1);
    top_ = top / common, bottom_ = bottom / common;
  }
  friend Fraction operator+(Fraction a, Fraction b) {
    return {a.top_ * b.bottom_ + b.top_ * a.bottom_, a.bottom_ * b.bottom_};
  }
  friend Fraction operator/(Fraction a, Fraction b) { return {a.top_ * b.bottom_, a.bottom_ * b.top_}; }
  friend bool operator<(Fraction a, Fraction b) { return (a + -b).top_ < 0; }
  Fraction operator-() const { return {-top_, bottom_}; }
  Fraction &operator+=(Fraction other) { return *this = *this + other; }
  Fraction &operator++() { return *this += 1; }
  Fraction operator++(int) {
    const Fraction before = *this;
    return ++*this, before;
  }
  explicit operator double() const { return double(top_) / bottom_; }
  long operator[](int part) const { return part ? bottom_ : top_; }

private:
  long top_, bottom_;
};

Fraction operator""_ths(unsigned long long parts) { return {1, long(parts)}; }

int main() {
  Fraction sum, golden = 1;
  for (Fraction k = 1; k < n; k++) {
    sum += 1 / k + -7_ths;
    golden = 1 + 1 / golden;
    printf("%ld/%ld %.17g\n", sum[0], sum[1], double(golden));
  }
  return 0;
}
