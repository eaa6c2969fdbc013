#include "elasticity.hpp"

#include <Eigen/LU>

using Eigen::Matrix3d, Eigen::Vector3d;

static Matrix3d edges(const Element &element, const Node *nodes) {
  Matrix3d result;
  for (int k = 0; k < 3; ++k) result.col(k) = nodes[element.nodes[k + 1]].position - nodes[element.nodes[0]].position;
  return result;
}

/// Takes an element's present shape as its shape at rest.
OCL_KERNEL void measure(ocl_index e, const Node *nodes, Element *elements) {
  const Matrix3d at_rest = edges(elements[e], nodes);
  elements[e].volume = std::abs(at_rest.determinant()) / 6;
  elements[e].inverse_edges = at_rest.inverse();
}

/// Gives a node a quarter of the mass of each element that it touches.
OCL_KERNEL void weigh(ocl_index n, const Material &material, const int *corners, const Element *elements, Node *nodes) {
  Node &node = nodes[n];
  node.mass = 0;
  for (int k = node.first; k < node.last; ++k) node.mass += material.density * elements[corners[k] / 4].volume / 4;
}

/// The forces at an element's corners, by the law of Saint Venant and Kirchhoff, which holds for large rotations too.
OCL_KERNEL void strain(ocl_index e, const Material &material, const Node *nodes, const Element *elements,
                       Vector3d *forces) {
  const Element &element = elements[e];
  const Matrix3d deformation = edges(element, nodes) * element.inverse_edges;
  const Matrix3d green = (deformation.transpose() * deformation - Matrix3d::Identity()) / 2;
  const Matrix3d stress =
      2 * material.shear_modulus * green + material.lame_modulus * green.trace() * Matrix3d::Identity();
  const Matrix3d pull = -element.volume * deformation * stress * element.inverse_edges.transpose();
  forces[4 * e] = -pull.rowwise().sum();
  for (int k = 0; k < 3; ++k) forces[4 * e + k + 1] = pull.col(k);
}

/// A node gathers the forces of its corners, so no two indices write to one place.
OCL_KERNEL void advance(ocl_index n, double dt, double damping, const Vector3d &gravity, const int *corners,
                        const Vector3d *forces, Node *nodes) {
  Node &node = nodes[n];
  if (node.is_clamped) return;
  Vector3d force = node.mass * (gravity - damping * node.velocity);
  for (int k = node.first; k < node.last; ++k) force += forces[corners[k]];
  node.velocity += dt / node.mass * force;
  node.position += dt * node.velocity;
}
