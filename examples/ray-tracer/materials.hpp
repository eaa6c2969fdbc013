// How surfaces send light on.
#pragma once

#include "geometry.hpp"

#include <random>

using Random = std::minstd_rand;

inline float uniform(Random &random) { return std::uniform_real_distribution<float>()(random); }

inline Vector any_direction(Random &random) {
  for (;;) {
    const Vector point{2 * uniform(random) - 1, 2 * uniform(random) - 1, 2 * uniform(random) - 1};
    if (dot(point, point) > 1e-4F && dot(point, point) <= 1) return unit(point);
  }
}

inline Vector mirrored(Vector direction, Vector normal) { return direction - 2 * dot(direction, normal) * normal; }

class Material {
public:
  explicit Material(Vector colour) : colour_(colour) {}
  virtual ~Material() = default;

  Vector colour() const { return colour_; }
  /// The direction in which a ray goes on, or none if it is absorbed. The normal points outwards.
  virtual std::optional<Vector> scatter(Vector direction, Vector normal, Random &random) const = 0;

private:
  Vector colour_;
};

class Matte : public Material {
public:
  using Material::Material;

  std::optional<Vector> scatter(Vector, Vector normal, Random &random) const override {
    return unit(normal + 0.999F * any_direction(random));
  }
};

class Metal : public Material {
public:
  Metal(Vector colour, float roughness) : Material(colour), roughness_(roughness) {}

  std::optional<Vector> scatter(Vector direction, Vector normal, Random &random) const override {
    const Vector onward = mirrored(direction, normal) + roughness_ * any_direction(random);
    return dot(onward, normal) > 0 ? std::optional(unit(onward)) : std::nullopt;
  }

private:
  float roughness_;
};

class Glass : public Material {
public:
  Glass(Vector colour, float refraction) : Material(colour), refraction_(refraction) {}

  std::optional<Vector> scatter(Vector direction, Vector normal, Random &random) const override {
    const bool enters = dot(direction, normal) < 0;
    const Vector facing = enters ? normal : -1 * normal;
    const float ratio = enters ? 1 / refraction_ : refraction_, cos_in = -dot(direction, facing);
    const float squared = 1 - ratio * ratio * (1 - cos_in * cos_in);
    if (squared <= 0) return mirrored(direction, facing);
    // Fresnel's equations give the share of unpolarised light that is reflected.
    const float cos_out = std::sqrt(squared);
    const float s = (ratio * cos_in - cos_out) / (ratio * cos_in + cos_out);
    const float p = (cos_in - ratio * cos_out) / (cos_in + ratio * cos_out);
    if (uniform(random) < (s * s + p * p) / 2) return mirrored(direction, facing);
    return unit(ratio * direction + (ratio * cos_in - cos_out) * facing);
  }

private:
  float refraction_;
};
