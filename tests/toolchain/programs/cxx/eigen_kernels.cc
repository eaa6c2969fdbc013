#include <oclkit/kernel.h>

#include <Eigen/Dense>

struct Node {
  Eigen::Vector3d position;
  Eigen::Quaterniond turn;
};

const Eigen::Vector3d gravity(0, 0, -9.81);

OCL_KERNEL void transform(ocl_index i, Eigen::Vector3d shift, const Eigen::Matrix3d &stretch, const Node *nodes,
                          Eigen::Vector3d *out) {
  const Eigen::Vector3d turned = nodes[i].turn.normalized() * nodes[i].position;
  const Eigen::Matrix3d system = stretch * stretch.transpose() + turned * turned.transpose();
  out[i] = system.inverse() * shift.cross(turned) + system.llt().solve(gravity) * system.determinant();
}
