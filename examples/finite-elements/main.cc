// Lets a clamped beam sag under its own weight, and checks its shape against the same C++ on the host.
#include "elasticity.hpp"

#include "kernels.hpp"

#include <algorithm>
#include <iostream>
#include <vector>

using Eigen::Vector3d, Eigen::Vector3i;

constexpr Material rubber{1000, 2e6, 2e6};
constexpr double spacing = 0.025, dt = 1.5e-4, damping = 40;
constexpr int length = 24, side = 4, steps = 2500; // the first two count cubes

struct Mesh {
  std::vector<Node> nodes;
  std::vector<Element> elements;
  std::vector<int> corners;
};

/// Each cube is six tetrahedra, one for each order in which three edges lead to the opposite corner.
static Mesh beam() {
  Mesh mesh;
  const Vector3i strides(1, length + 1, (length + 1) * (side + 1));
  for (int z = 0; z <= side; ++z)
    for (int y = 0; y <= side; ++y)
      for (int x = 0; x <= length; ++x) {
        const int n = int(mesh.nodes.size());
        mesh.nodes.push_back({spacing * Vector3d(x, y, z), Vector3d::Zero(), 0, x == 0, 0, 0});
        if (x == length || y == side || z == side) continue;
        std::array axes{0, 1, 2};
        do {
          const int second = n + strides[axes[0]], third = second + strides[axes[1]];
          mesh.elements.push_back({{n, second, third, n + strides.sum()}, 0, Eigen::Matrix3d::Zero()});
        } while (std::next_permutation(axes.begin(), axes.end()));
      }

  std::vector<std::vector<int>> touching(mesh.nodes.size());
  for (int corner = 0; corner < 4 * int(mesh.elements.size()); ++corner)
    touching[mesh.elements[corner / 4].nodes[corner % 4]].push_back(corner);
  for (std::size_t n = 0; n < touching.size(); ++n) {
    mesh.nodes[n].first = int(mesh.corners.size());
    mesh.corners.insert(mesh.corners.end(), touching[n].begin(), touching[n].end());
    mesh.nodes[n].last = int(mesh.corners.size());
  }
  return mesh;
}

static std::vector<Node> sag(const oclkit::Device &device, const Mesh &mesh, const Vector3d &gravity) {
  oclkit::Buffer<Node> nodes(device, mesh.nodes);
  oclkit::Buffer<Element> elements(device, mesh.elements);
  const oclkit::Buffer<int> corners(device, mesh.corners);
  oclkit::Buffer<Vector3d> forces(device, corners.size());
  kernels::measure(device, elements.size(), nodes, elements);
  kernels::weigh(device, nodes.size(), rubber, corners, elements, nodes);
  for (int step = 0; step < steps; ++step) {
    kernels::strain(device, elements.size(), rubber, nodes, elements, forces);
    kernels::advance(device, nodes.size(), dt, damping, gravity, corners, forces, nodes);
  }
  return nodes.read();
}

static std::vector<Node> sag_serially(Mesh mesh, const Vector3d &gravity) {
  auto &[nodes, elements, corners] = mesh;
  const int node_count = int(nodes.size()), element_count = int(elements.size());
  std::vector<Vector3d> forces(corners.size());
  for (int e = 0; e < element_count; ++e) measure(e, nodes.data(), elements.data());
  for (int n = 0; n < node_count; ++n) weigh(n, rubber, corners.data(), elements.data(), nodes.data());
  for (int step = 0; step < steps; ++step) {
    for (int e = 0; e < element_count; ++e) strain(e, rubber, nodes.data(), elements.data(), forces.data());
    for (int n = 0; n < node_count; ++n) advance(n, dt, damping, gravity, corners.data(), forces.data(), nodes.data());
  }
  return nodes;
}

int main() try {
  const Mesh mesh = beam();
  const Vector3d gravity(0, 0, -9.81);
  const oclkit::Device device;
  const std::vector<Node> nodes = sag(device, mesh, gravity), expected = sag_serially(mesh, gravity);

  // The host's build of Eigen adds in another order, so the last digits may differ.
  const bool same = std::equal(nodes.begin(), nodes.end(), expected.begin(),
                               [](const Node &a, const Node &b) { return (a.position - b.position).norm() < 1e-11; });
  std::cout << "A beam of " << mesh.elements.size() << " elements sags by "
            << 1000 * (mesh.nodes.back().position - nodes.back().position).z() << " mm on " << device.name() << ": "
            << (same ? "same as the host" : "DIFFERS from the host") << '\n';
  return same ? 0 : 1;
} catch (const oclkit::Error &error) {
  std::cerr << error.what() << '\n';
  return 1;
}
