#include <Eigen/Geometry>
#include <cstdio>

volatile double input = 0.6;

int main() {
  const double angle = input;
  const Eigen::Vector3d axis = Eigen::Vector3d(1, 2, angle).normalized();
  const Eigen::Quaterniond turn(Eigen::AngleAxisd(angle, axis));
  const Eigen::Affine3d joint = Eigen::Translation3d(1, 0, angle) * turn * Eigen::Scaling(1.1);
  Eigen::Vector3d tip = Eigen::Vector3d::UnitX();
  Eigen::AlignedBox3d reach;
  for (int i = 0; i < 7 * angle; i++) {
    reach.extend(tip = joint * tip);
    const Eigen::Vector3d back = joint.inverse() * tip.cross(axis);
    printf("%.9f %.9f %.9f\n", tip.y(), back.z(), turn.slerp(i / 5.0 + 0.1, turn * turn).w());
  }
  printf("%.9f %.9f\n", reach.volume(), turn.toRotationMatrix().eulerAngles(2, 1, 0).sum());
  return 0;
}
