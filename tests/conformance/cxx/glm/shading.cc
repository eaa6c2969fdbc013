#define GLM_FORCE_SWIZZLE
#include <cstdio>
#include <glm/glm.hpp>
#include <glm/gtc/noise.hpp>
#include <glm/gtc/quaternion.hpp>

volatile int n = 4;

int main() {
  const glm::dquat turn = glm::angleAxis(0.2 * n, glm::normalize(glm::dvec3(1, 2, 3)));
  glm::dvec3 ray(0.6, -0.8, 0);
  for (int i = 0; i < n; i++) {
    const glm::dvec3 normal = glm::slerp(glm::dquat(1, 0, 0, 0), turn, (i + 0.5) / n) * glm::dvec3(0, 1, 0);
    const glm::dvec3 bent = glm::refract(ray, glm::faceforward(normal, ray, normal), 0.75);
    ray = glm::reflect(ray, normal);
    const glm::dvec3 colour = glm::mix(glm::smoothstep(-1.0, 1.0, glm::dvec3(ray.zxy())), glm::fract(bent), 0.3);
    printf("%.9f %.9f %.9f %.9f\n", colour.r, colour.b, glm::length(glm::cross(ray, bent)), glm::perlin(colour * 5.0));
    printf("%x %x %d\n", glm::packUnorm4x8(glm::vec4(colour, 1)), glm::packHalf2x16(glm::vec2(i / 3.0f, n)),
           glm::bitCount(glm::ivec2(i * 77, n)).x);
  }
  return 0;
}
