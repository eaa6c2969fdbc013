#include "check.hpp"
#include "glm_kernels.cc"
#include "kernels.hpp"

CASE(glm) {
  vector<glm::vec3> points;
  for (int i = 0; i < 40; ++i) points.emplace_back(i, 1, -2);
  const glm::mat4 view = glm::lookAt(glm::vec3(3, 4, 5), glm::vec3(0), glm::vec3(0, 1, 0));
  vector<glm::vec4> expected(points.size());
  for (int i = 0; i < 40; ++i) project(i, view, points.data(), expected.data());
  Buffer<glm::vec4> out(device, points.size());
  kernels::project(device, points.size(), view, Buffer<glm::vec3>(device, points), out);
  const auto got = out.read();
  for (int i = 0; i < 40; ++i) CHECK(glm::distance(got[i], expected[i]) < 1e-5f * glm::length(expected[i]));
}
