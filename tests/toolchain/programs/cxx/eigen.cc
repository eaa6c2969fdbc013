#include "check.hpp"
#include "eigen_kernels.cc"
#include "kernels.hpp"

CASE(eigen) {
  vector<Node> nodes;
  for (int i = 0; i < 40; ++i) nodes.push_back({{1.0 + i, 2, -0.5 * i}, {1, 0.1 * i, 2, 3}});
  const Eigen::Vector3d shift(1, 2, 3);
  Eigen::Matrix3d stretch;
  stretch << 2, 0, 1, 0, 3, 0, 1, 1, 4;
  vector<Eigen::Vector3d> expected(nodes.size());
  for (int i = 0; i < 40; ++i) transform(i, shift, stretch, nodes.data(), expected.data());
  Buffer<Eigen::Vector3d> out(device, nodes.size());
  kernels::transform(device, nodes.size(), shift, stretch, Buffer<Node>(device, nodes), out);
  const auto got = out.read();
  for (int i = 0; i < 40; ++i) CHECK(got[i].isApprox(expected[i], 1e-12));
}
