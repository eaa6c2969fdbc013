// Vectors, rays and the shapes that rays hit.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

struct Vector {
  float x, y, z;

  float operator[](int axis) const { return axis == 0 ? x : axis == 1 ? y : z; }
  friend Vector operator+(Vector a, Vector b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
  friend Vector operator-(Vector a, Vector b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
  friend Vector operator*(Vector a, Vector b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
  friend Vector operator*(float k, Vector a) { return {k * a.x, k * a.y, k * a.z}; }
  friend float dot(Vector a, Vector b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
  friend Vector unit(Vector a) { return 1 / std::sqrt(dot(a, a)) * a; }
};

/// The direction has length 1.
struct Ray {
  Vector origin, direction;

  Vector at(float distance) const { return origin + distance * direction; }
};

struct Sphere {
  Vector centre;
  float radius;
  int material;

  std::optional<float> distance_along(const Ray &ray) const {
    constexpr float least = 1e-3F; // keeps a ray from hitting the point where it starts
    const float closest = dot(centre - ray.origin, ray.direction);
    const Vector miss = ray.at(closest) - centre;
    const float squared = radius * radius - dot(miss, miss);
    if (squared < 0) return std::nullopt;
    for (const float distance : {closest - std::sqrt(squared), closest + std::sqrt(squared)})
      if (distance > least) return distance;
    return std::nullopt;
  }
};

struct Box {
  std::array<float, 3> low{INFINITY, INFINITY, INFINITY}, high{-INFINITY, -INFINITY, -INFINITY};

  void enclose(const Sphere &sphere) {
    for (int axis = 0; axis < 3; ++axis) {
      low[axis] = std::min(low[axis], sphere.centre[axis] - sphere.radius);
      high[axis] = std::max(high[axis], sphere.centre[axis] + sphere.radius);
    }
  }

  bool is_crossed_by(const Ray &ray, float farthest) const {
    float nearest = 0;
    for (int axis = 0; axis < 3; ++axis) {
      const float a = (low[axis] - ray.origin[axis]) / ray.direction[axis];
      const float b = (high[axis] - ray.origin[axis]) / ray.direction[axis];
      nearest = std::max(nearest, std::min(a, b));
      farthest = std::min(farthest, std::max(a, b));
    }
    return nearest <= farthest;
  }
};
