// Traces rays through a field of spheres, writes ray-tracer.ppm, and checks it against the same C++ on the host.
#include "scene.hpp"

#include "kernels.hpp"

#include <fstream>
#include <iostream>
#include <vector>

constexpr int width = 480, height = 270;

const std::vector<Finish> finishes{
    {Finish::matte, {0.5F, 0.5F, 0.45F}, 0, 0},   {Finish::glass, {1, 1, 1}, 0, 1.5F},
    {Finish::metal, {0.9F, 0.9F, 0.9F}, 0, 0},    {Finish::matte, {0.8F, 0.15F, 0.1F}, 0, 0},
    {Finish::metal, {0.9F, 0.7F, 0.3F}, 0.3F, 0}, {Finish::matte, {0.1F, 0.3F, 0.7F}, 0, 0}};

/// The ground, three large spheres, and small ones that lie around them as a sunflower's seeds do.
static std::vector<Sphere> place_spheres() {
  constexpr float ground = 200;
  std::vector<Sphere> spheres{
      {{0, -ground, 0}, ground, 0}, {{0, 1, 0.8F}, 1, 1}, {{2, 1, -0.4F}, 1, 2}, {{-2, 1, -0.4F}, 1, 3}};
  for (int k = 60; k < 700; ++k) {
    const float angle = 2.39996F * float(k), reach = 0.42F * std::sqrt(float(k));
    const Vector up = unit(Vector{reach * std::cos(angle), ground, reach * std::sin(angle)});
    spheres.push_back({(ground + 0.2F) * up - Vector{0, ground, 0}, 0.2F, 1 + k % 5});
  }
  return spheres;
}

/// Adds the tree of some spheres, which it reorders. Each node halves its spheres along its longest side.
static void grow(std::vector<Node> &tree, std::vector<Sphere> &spheres, int first, int last) {
  Box box;
  for (int k = first; k < last; ++k) box.enclose(spheres[k]);
  const bool is_leaf = last - first <= 3;
  const std::size_t at = tree.size();
  tree.push_back({box, 0, first, is_leaf ? last : first});
  if (!is_leaf) {
    const int axis =
        std::max({0, 2, 1}, [&](int a, int b) { return box.high[a] - box.low[a] < box.high[b] - box.low[b]; });
    const int middle = (first + last) / 2;
    std::nth_element(spheres.begin() + first, spheres.begin() + middle, spheres.begin() + last,
                     [&](const Sphere &a, const Sphere &b) { return a.centre[axis] < b.centre[axis]; });
    grow(tree, spheres, first, middle);
    grow(tree, spheres, middle, last);
  }
  tree[at].after = int(tree.size());
}

int main() try {
  std::vector<Sphere> spheres = place_spheres();
  std::vector<Node> tree;
  grow(tree, spheres, 0, int(spheres.size()));
  const Camera camera{{0, 2.4F, 9}, {-0.48F, 0.09F, -1}, {0.96F / width, 0, 0}, {0, -0.96F / width, 0}, width, 4};

  const oclkit::Device device;
  const oclkit::Buffer<Finish> device_finishes(device, finishes);
  const oclkit::Buffer<Node> device_tree(device, tree);
  const oclkit::Buffer<Sphere> device_spheres(device, spheres);
  oclkit::Buffer<Pixel> device_picture(device, std::size_t{width} * height);
  kernels::make_materials(device, int(finishes.size()), device_finishes);
  kernels::trace(device, {width, height}, camera, device_tree, device_spheres, device_picture);
  const std::vector<Pixel> picture = device_picture.read();

  std::ofstream file("ray-tracer.ppm", std::ios::binary);
  file << "P6\n" << width << ' ' << height << "\n255\n";
  for (const auto &[red, green, blue] : picture) file << red << green << blue;

  std::vector<Pixel> expected(picture.size());
  make_materials(int(finishes.size()), finishes.data());
  for (int y = 0; y < height; ++y)
    for (int x = 0; x < width; ++x) trace(x, y, camera, tree.data(), spheres.data(), expected.data());

  const bool same = picture == expected;
  std::cout << spheres.size() << " spheres traced into ray-tracer.ppm on " << device.name() << ": "
            << (same ? "same as the host" : "DIFFERS from the host") << '\n';
  return same ? 0 : 1;
} catch (const oclkit::Error &error) {
  std::cerr << error.what() << '\n';
  return 1;
}
