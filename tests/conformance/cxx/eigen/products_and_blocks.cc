#include <Eigen/Core>
#include <cstdio>

volatile double input = 1.7;

const Eigen::Vector3d gravity(0, 0.5, -9.81);

int main() {
  const double k = input;
  Eigen::Matrix<double, 3, 4> a;
  a << k, 2, 3, 4, 0.5, -k, 1, 0, 2, 1, k * k, -1;
  Eigen::Matrix4d square = a.transpose() * a + Eigen::Vector4d::LinSpaced(1, k).asDiagonal().toDenseMatrix();
  square.block<2, 2>(int(k), 2) *= 0.3;
  square.row(0).swap(square.row(3));
  const Eigen::Vector3d pulled =
      a * square.col(int(k)) + square.topLeftCorner<3, 3>().triangularView<Eigen::Lower>() * gravity;
  float raw[6] = {1, 2, float(k), 4, 5, -6};
  Eigen::Map<Eigen::Array<float, 2, 3, Eigen::RowMajor>> view(raw);
  view = (view > 1.5f).select(view.abs().sqrt(), view.square());
  Eigen::Index row, column;
  const double most = square.maxCoeff(&row, &column);
  printf("%.9f %.9f %.9f %.9f %td %td\n", pulled.x(), pulled.normalized().y(), square.trace(), most, row, column);
  printf("%.3f %.3f\n", view.colwise().sum()(2), raw[1]);
  return 0;
}
