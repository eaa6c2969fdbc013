#include <Eigen/Cholesky>
#include <Eigen/LU>
#include <cstdio>

volatile double input = 0.7;

int main() {
  const double k = input;
  using Vector = Eigen::Matrix<double, 6, 1>;
  const Eigen::Matrix<double, 6, 6> a =
      Eigen::Matrix<double, 6, 6>::NullaryExpr([k](auto i, auto j) { return 1 / (i + j + 1.0) + (i == j) * k; });
  const Vector b = Vector::LinSpaced(1, 9 * k);
  for (const Vector &x : {Vector(a.partialPivLu().solve(b)), Vector(a.fullPivLu().solve(2 * b)),
                          Vector(a.llt().solve(3 * b)), Vector(a.ldlt().solve(4 * b))})
    printf("%.9f %.9f\n", x(0), x.norm());
  printf("%.9f %.9f %.9f\n", a.determinant(), a.inverse()(1, 4), a.topLeftCorner<4, 4>().inverse()(3, 0));
  return 0;
}
