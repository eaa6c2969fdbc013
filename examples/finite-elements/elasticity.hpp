// A soft solid in tetrahedra, stepped through time. The host and the device use the same Eigen types.
#pragma once

#include <Eigen/Core>
#include <array>
#include <oclkit/kernel.h>

struct Material {
  double density, shear_modulus, lame_modulus;
};

struct Node {
  Eigen::Vector3d position, velocity;
  double mass;
  bool is_clamped;
  int first, last; ///< its part of the list of corners, each of which is 4 * element + corner
};

struct Element {
  std::array<int, 4> nodes;
  double volume;                 ///< at rest
  Eigen::Matrix3d inverse_edges; ///< the inverse of the three edges from the first corner, at rest
};

OCL_KERNEL void measure(ocl_index e, const Node *nodes, Element *elements);
OCL_KERNEL void weigh(ocl_index n, const Material &material, const int *corners, const Element *elements, Node *nodes);
OCL_KERNEL void strain(ocl_index e, const Material &material, const Node *nodes, const Element *elements,
                       Eigen::Vector3d *forces);
OCL_KERNEL void advance(ocl_index n, double dt, double damping, const Eigen::Vector3d &gravity, const int *corners,
                        const Eigen::Vector3d *forces, Node *nodes);
