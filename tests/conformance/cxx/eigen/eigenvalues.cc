#include <Eigen/Eigenvalues>
#include <cstdio>

volatile double input = 1.3;

int main() {
  const double k = input;
  Eigen::Matrix3d stress;
  stress << 4, k, -1, k, 2, 0.5, -1, 0.5, -k;
  Eigen::SelfAdjointEigenSolver<Eigen::Matrix3d> iterated(stress), direct;
  direct.computeDirect(stress);
  for (int i = 0; i < 3; i++)
    printf("%.9f %.9f %.9f\n", iterated.eigenvalues()(i), direct.eigenvalues()(i),
           std::abs(iterated.eigenvectors()(0, i)));
  return 0;
}
