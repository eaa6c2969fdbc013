#include <oclkit/kernel.h>

#include <glm/glm.hpp>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

OCL_KERNEL void project(ocl_index i, glm::mat4 view, const glm::vec3 *points, glm::vec4 *out) {
  const glm::quat turn = glm::angleAxis(0.1f * float(i), glm::normalize(glm::vec3(1, 2, 3)));
  const glm::vec3 point = glm::reflect(turn * points[i], glm::vec3(0, 1, 0));
  out[i] = glm::perspective(1.0f, 1.5f, 0.1f, 100.0f) * glm::inverse(view) * glm::vec4(point, 1);
}
