#include "materials.hpp"
#include "scene.hpp"

#include <memory>
#include <vector>

namespace {

constexpr int most_bounces = 12;

// An object with virtual functions works only where it was made, so each device has a list of its own.
std::vector<std::unique_ptr<Material>> materials;

std::unique_ptr<Material> material_with(const Finish &finish) {
  switch (finish.kind) {
  case Finish::metal: return std::make_unique<Metal>(finish.colour, finish.roughness);
  case Finish::glass: return std::make_unique<Glass>(finish.colour, finish.refraction);
  default: return std::make_unique<Matte>(finish.colour);
  }
}

struct Hit {
  const Sphere *sphere = nullptr;
  float distance = INFINITY;
};

Hit first_hit(const Ray &ray, const Node *tree, const Sphere *spheres) {
  Hit hit;
  for (int at = 0; at != tree->after;) {
    const Node &node = tree[at];
    if (!node.box.is_crossed_by(ray, hit.distance)) {
      at = node.after;
      continue;
    }
    for (int k = node.first; k < node.last; ++k)
      if (const auto distance = spheres[k].distance_along(ray); distance && *distance < hit.distance)
        hit = {&spheres[k], *distance};
    ++at;
  }
  return hit;
}

Vector light_along(Ray ray, const Node *tree, const Sphere *spheres, Random &random) {
  Vector filter{1, 1, 1};
  for (int bounce = 0; bounce < most_bounces; ++bounce) {
    const auto [sphere, distance] = first_hit(ray, tree, spheres);
    if (!sphere) return filter * (Vector{0.8F, 0.85F, 0.95F} - ray.direction.y * Vector{0.45F, 0.3F, 0});
    const Material &material = *materials.at(sphere->material);
    const auto onward = material.scatter(ray.direction, unit(ray.at(distance) - sphere->centre), random);
    if (!onward) break;
    ray = {ray.at(distance), *onward};
    filter = filter * material.colour();
  }
  return {0, 0, 0};
}

} // namespace

OCL_KERNEL void make_materials(int count, const Finish *finishes) {
  materials.clear();
  for (int k = 0; k < count; ++k) materials.push_back(material_with(finishes[k]));
}

OCL_KERNEL void trace(ocl_index x, ocl_index y, const Camera &camera, const Node *tree, const Sphere *spheres,
                      Pixel *picture) {
  const ocl_index at = y * camera.width + x;
  // Neighbouring seeds would give neighbouring pixels alike numbers.
  const std::uint64_t scrambled = (at + 1) * 0x9e3779b97f4a7c15;
  Random random((scrambled ^ scrambled >> 29) * 0xbf58476d1ce4e5b9 >> 33);
  Vector sum{0, 0, 0};
  for (int sample = 0; sample < camera.samples; ++sample) {
    const float across = float(x) + uniform(random), below = float(y) + uniform(random);
    const Ray ray{camera.eye, unit(camera.top_left + across * camera.right + below * camera.down)};
    sum = sum + light_along(ray, tree, spheres, random);
  }
  for (int channel = 0; channel < 3; ++channel)
    picture[at][channel] = std::uint8_t(255 * std::sqrt(std::min(sum[channel] / float(camera.samples), 1.0F)));
}
