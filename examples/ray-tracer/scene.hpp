// What the host gives the kernels. None of it is virtual, so it crosses to a device as bytes.
#pragma once

#include "geometry.hpp"

#include <cstdint>
#include <oclkit/kernel.h>

/// A node of the bounding-volume tree. Nodes are in depth-first order, so a first child follows its parent.
struct Node {
  Box box;
  int after;       ///< the first node that is not below this one
  int first, last; ///< a leaf's spheres; an inner node has none
};

/// The recipe for a material.
struct Finish {
  enum Kind { matte, metal, glass } kind;
  Vector colour;
  float roughness, refraction;
};

struct Camera {
  Vector eye, top_left, right, down; ///< the last three are directions: to the first pixel, and from one to the next
  int width, samples;
};

using Pixel = std::array<std::uint8_t, 3>;

OCL_KERNEL void make_materials(int count, const Finish *finishes);
OCL_KERNEL void trace(ocl_index x, ocl_index y, const Camera &camera, const Node *tree, const Sphere *spheres,
                      Pixel *picture);
