#include <Eigen/QR>
#include <Eigen/SVD>
#include <cstdio>

volatile double input = 0.4;

int main() {
  const double k = input;
  Eigen::Matrix<double, 5, 3> powers;
  Eigen::Matrix<double, 5, 1> measured;
  for (int i = 0; i < 5; i++) {
    powers.row(i) << 1, i * k, i * i * k * k;
    measured(i) = 1 / (1 + i * k);
  }
  const Eigen::Vector3d fit = powers.householderQr().solve(measured);
  const Eigen::JacobiSVD<Eigen::Matrix3d> svd(powers.topRows<3>(), Eigen::ComputeFullU | Eigen::ComputeFullV);
  const Eigen::Matrix3d rotation = svd.matrixU() * svd.matrixV().transpose();
  for (int i = 0; i < 3; i++) printf("%.9f %.9f %.9f\n", fit(i), svd.singularValues()(i), rotation(i, 1));
  return 0;
}
